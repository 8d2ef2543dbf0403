title: The policy's own exemptions and waivers lift a mark, and no further than they say
policy: deletion-protection
now: 2026-06-01T00:00:00Z
settings:
  allowWaivers: true
  exempt:
    - {rules: [protected], namespaces: ["ci-?"], names: ["pr.*"]}
    - {labels: {ttl: "*h"}, users: ['CORP\Eve']}
    - {groups: ["break-*"]}
    - {rules: [holds-protected], namespaces: [fleet]}
    - {namespaces: [over], until: 2026-05-31}
    - {namespaces: [still], until: 2026-06-01}
define:
  - &on {fleetwarden/protect: "true"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &denied [{rule: protected, level: deny}]
cluster:
  - &pr {<<: *cluster, metadata: {name: pr.1, namespace: ci-1, labels: *on}}
  - &no-dot {<<: *cluster, metadata: {name: prx1, namespace: ci-1, labels: *on}}
  - &longer {<<: *cluster, metadata: {name: pr.1, namespace: ci-10, labels: *on}}
  - &brief {<<: *cluster, metadata: {name: brief, labels: {<<: *on, ttl: 2h}}}
  - &plain {<<: *cluster, metadata: {name: plain, namespace: fleet, labels: *on}}
  - &over {<<: *cluster, metadata: {name: a, namespace: over, labels: *on}}
  - &still {<<: *cluster, metadata: {name: a, namespace: still, labels: *on}}
  - &waived {<<: *cluster, metadata: {name: waived, labels: *on, annotations: {fleetwarden/waive: "other, protected"}}}
  - &not-waived {<<: *cluster, metadata: {name: kept, labels: *on, annotations: {fleetwarden/waive: holds-protected}}}
steps:
  - {delete: *pr}
  - {delete: *no-dot, expect: *denied}
  - {delete: *longer, expect: *denied}
  - {delete: *brief, user: CORPEve, expect: *denied}
  - {delete: *brief, user: 'CORP\Eve'}
  - {delete: *plain, user: 'CORP\Eve', expect: *denied}
  - {delete: *plain, user: kim, groups: [staff], expect: *denied}
  - {delete: *plain, user: kim, groups: [staff, break-glass]}
  - {delete: *over, expect: *denied}
  - {delete: *still}
  - {delete: *waived, expect: [{rule: protected, level: warn}]}
  - {delete: *not-waived, expect: *denied}
