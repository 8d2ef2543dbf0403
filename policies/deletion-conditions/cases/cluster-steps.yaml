title: A Cluster's deletion may skip steps and hit errors anywhere
policy: deletion-conditions
define:
  - &it {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: demo}}
cluster:
  - <<: *it
    metadata:
      name: demo
      finalizers: [cluster.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: Deleting, status: "False", reason: NotDeleting}]}
steps:
  # A paused Cluster keeps NotDeleting.
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "False", reason: NotDeleting}, {type: Paused, status: "True", reason: Paused}]}}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: WaitingForBeforeDeleteHook}]}}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: WaitingForWorkersDeletion}]}}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: InternalError}]}}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: WaitingForWorkersDeletion}]}}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: WaitingForInfrastructureDeletion}]}}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: SomeFutureStep}]}}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: DeletionCompleted}]}}
  - patch: {<<: *it, metadata: {name: demo, finalizers: null}}
    user: system:serviceaccount:capi-system:capi-manager
