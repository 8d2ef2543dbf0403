title: Each field of an entry of protect must match
policy: deletion-protection
settings:
  protect:
    - selector:
        matchLabels: {env: prod}
        matchExpressions:
          - {key: tier, operator: NotIn, values: [lead]}
          - {key: team, operator: Exists}
          - {key: ttl, operator: DoesNotExist}
    - {kinds: [Namespace, cluster.x-k8s.io/Machine], namespaces: [vault-*]}
    - {kinds: [rbac.authorization.k8s.io/v1/ClusterRole], names: ["kim*"]}
define:
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &fits {env: prod, team: a}
  - &denied [{rule: protected, level: deny}]
cluster:
  - &plain {<<: *cluster, metadata: {name: plain, labels: *fits}}
  - &gold {<<: *cluster, metadata: {name: gold, labels: {<<: *fits, tier: gold}}}
  - &lead {<<: *cluster, metadata: {name: lead, labels: {<<: *fits, tier: lead}}}
  - &brief {<<: *cluster, metadata: {name: brief, labels: {<<: *fits, ttl: 2h}}}
  - &no-team {<<: *cluster, metadata: {name: no-team, labels: {env: prod}}}
  - &dev {<<: *cluster, metadata: {name: dev, labels: {env: dev, team: a}}}
  - &bare {<<: *cluster, metadata: {name: bare}}
  - &vault {apiVersion: v1, kind: Namespace, metadata: {name: vault-1}}
  - &shop {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
  - &machine {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: a, namespace: vault-1}}
  - &role {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: "kim's role"}}
steps:
  - {delete: *plain, expect: *denied}
  - {delete: *gold, expect: *denied}
  - {delete: *lead}
  - {delete: *brief}
  - {delete: *no-team}
  - {delete: *dev}
  - {delete: *bare}
  - {delete: *vault, expect: *denied}
  - {delete: *shop}
  - {delete: *machine}
  - delete: *role
    expect: [{rule: protected, level: deny, says: "clusterrole.rbac.authorization.k8s.io 'kim'\\''s role' fleetwarden"}]
