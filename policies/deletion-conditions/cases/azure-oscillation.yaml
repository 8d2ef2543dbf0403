title: Every move among Azure's delete reasons passes, as in hypershift#9383
policy: deletion-conditions
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "True"}]}
steps:
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "False", reason: Deleting}]}}
    user: system:serviceaccount:clusters-demo:capi-provider
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "False", reason: DeletionFailed}]}}
    user: system:serviceaccount:clusters-demo:capi-provider
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "False", reason: Deleting}]}}
    user: system:serviceaccount:clusters-demo:capi-provider
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "False", reason: Deleted}]}}
    user: system:serviceaccount:clusters-demo:capi-provider
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "False", reason: DeletionFailed}]}}
    user: system:serviceaccount:clusters-demo:capi-provider
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "False", reason: Deleted}]}}
    user: system:serviceaccount:clusters-demo:capi-provider
  # Each pass starts again with Deleting while a disk or NIC remains.
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "False", reason: Deleting}, {type: DisksReady, status: "False", reason: Deleting}]}}
    user: system:serviceaccount:clusters-demo:capi-provider
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "False", reason: Deleted}, {type: DisksReady, status: "False", reason: Deleted}]}}
    user: system:serviceaccount:clusters-demo:capi-provider
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: system:serviceaccount:clusters-demo:capi-provider
