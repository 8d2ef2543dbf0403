title: Settings protect without a label, until the label says false
policy: deletion-protection
settings:
  protect:
    - namespaces: [prod-*]
    - kinds: [hypershift.openshift.io/HostedCluster]
      selector: {matchExpressions: [{key: tier, operator: In, values: [gold, silver]}]}
define:
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &hosted {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster}
  - &md {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
cluster:
  - {<<: *cluster, metadata: {name: a, namespace: prod-eu}}
  - {<<: *cluster, metadata: {name: a, namespace: dev}}
  - {<<: *md, metadata: {name: pool, namespace: prod-eu}}
  - {<<: *hosted, metadata: {name: gold, labels: {tier: gold}}}
  - {<<: *hosted, metadata: {name: lead, labels: {tier: lead}}}
steps:
  - delete: &a {<<: *cluster, metadata: {name: a, namespace: prod-eu}}
    expect: [{rule: protected, level: deny, says: ["protect[0]", fleetwarden/protect=false --overwrite]}]
  - delete: {<<: *cluster, metadata: {name: a, namespace: dev}}
  # An entry with no kinds is for clusters.
  - delete: {<<: *md, metadata: {name: pool, namespace: prod-eu}}
  - patch: {<<: *cluster, metadata: {name: a, namespace: prod-eu, labels: {fleetwarden/protect: "false"}}}
    expect: [{rule: protection-removed, level: warn}]
  - delete: *a
  - delete: {<<: *hosted, metadata: {name: lead}}
  - delete: {<<: *hosted, metadata: {name: gold}}
    expect: [{rule: protected, level: deny, says: "protect[1]"}]
  - patch: {<<: *hosted, metadata: {name: gold, labels: {tier: lead}}}
    expect: [{rule: protection-removed, level: warn}]
