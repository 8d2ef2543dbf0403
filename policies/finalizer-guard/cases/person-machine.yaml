title: A person must wait for a Machine's DeletionCompleted
policy: finalizer-guard
define:
  - &it {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [machine.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {v1beta2: {conditions: [{type: Deleting, status: "True", reason: WaitingForInfrastructureDeletion}]}}
steps:
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: early-removal, level: deny, says: ["WaitingForInfrastructureDeletion", "DeletionCompleted"]}
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: system:serviceaccount:capi-system:capi-manager
    dryRun: true
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: system:serviceaccount:default:cluster-api
    dryRun: true
  - status: {<<: *it, status: {v1beta2: {conditions: [{type: Deleting, status: "True", reason: DeletionCompleted}]}}}
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: alice@example.com
