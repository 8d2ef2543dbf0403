title: Transitions are not checked before deletion starts
policy: deletion-conditions
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleted}]}
steps:
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "True"}]}}
