title: A label with another value protects nothing, and that is said
policy: deletion-protection
define:
  - &on {fleetwarden/protect: "true"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
cluster:
  - &prod {<<: *cluster, metadata: {name: prod, labels: {fleetwarden/protect: "yes"}}}
  - {<<: *cluster, metadata: {name: good, labels: *on}}
steps:
  - check: {}
    expect: [{rule: malformed-field, level: deny, name: prod, says: protects nothing}]
  - delete: *prod
    expect: [{rule: malformed-field, level: warn}]
