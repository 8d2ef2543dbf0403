title: A label with another value is refused, and protects if it is stored already
policy: deletion-protection
define:
  - &on {fleetwarden/protect: "true"}
  - &odd {fleetwarden/protect: "True"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
cluster:
  - &prod {<<: *cluster, metadata: {name: prod, labels: {fleetwarden/protect: "yes"}}}
  - {<<: *cluster, metadata: {name: good, labels: *on}}
steps:
  - check: {}
    expect: [{rule: malformed-field, level: deny, name: prod, says: 'found "yes"'}]
  - create: &new {<<: *cluster, metadata: {name: new, labels: *odd}}
    expect: [{rule: malformed-field, level: deny, says: 'found "True"'}]
  - patch: {<<: *cluster, metadata: {name: good, labels: {fleetwarden/protect: ""}}}
    expect: [{rule: malformed-field, level: deny}]
  - title: A controller copies the label, and cannot choose another
    create: *new
    user: system:serviceaccount:capi-system:capi-manager
    expect: [{rule: malformed-field, level: warn}]
  - patch: {<<: *cluster, metadata: {name: prod, labels: {team: a}}}
  - delete: *prod
    expect: [{rule: protected, level: deny}]
  - patch: {<<: *cluster, metadata: {name: prod, labels: {fleetwarden/protect: "false"}}}
    expect: [{rule: protection-removed, level: warn}]
  - delete: *prod
