title: A person must wait for a Cluster's DeletionCompleted
policy: finalizer-guard
define:
  - &it {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: demo}}
cluster:
  - <<: *it
    metadata:
      name: demo
      finalizers: [cluster.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: Deleting, status: "True", reason: WaitingForInfrastructureDeletion}]}
steps:
  - patch: {<<: *it, metadata: {name: demo, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: early-removal, level: deny, says: ["WaitingForInfrastructureDeletion", "DeletionCompleted"]}
  - patch: {<<: *it, metadata: {name: demo, finalizers: null}}
    user: system:serviceaccount:capi-system:capi-manager
    dryRun: true
  - patch: {<<: *it, metadata: {name: demo, finalizers: null}}
    user: system:serviceaccount:default:cluster-api
    dryRun: true
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: DeletionCompleted}]}}
  - patch: {<<: *it, metadata: {name: demo, finalizers: null}}
    user: alice@example.com
