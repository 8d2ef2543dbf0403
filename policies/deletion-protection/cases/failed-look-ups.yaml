title: A failed look-up denies nothing, and lifts no mark
policy: deletion-protection
define:
  - &on {fleetwarden/protect: "true"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &md {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
  - &ns {apiVersion: v1, kind: Namespace}
cluster:
  - &prod {<<: *cluster, metadata: {name: prod, labels: *on}}
  - &pool {<<: *md, metadata: {name: workers}, spec: {clusterName: prod}}
  - &all {<<: *ns, metadata: {name: default}}
steps:
  - delete: *prod
    lookups: {fail: forbidden}
    expect: [{rule: protected, level: deny}, {rule: lookup-failed, level: warn}]
  - delete: *pool
    dryRun: true
    lookups: {fail: garbage}
    expect: [{rule: lookup-failed, level: warn}]
  - delete: *all
    dryRun: true
    lookups: {fail: not-granted}
    expect: [{rule: lookup-failed, level: warn, says: contextAwareResources}]
  # A cluster with none of the providers.
  - delete: *all
    lookups: {fail: unknown-kind}
