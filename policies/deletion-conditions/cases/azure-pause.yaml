title: A paused machine stays True, and a pass in flight may still finish
policy: deletion-conditions
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: Creating}]}
steps:
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "True"}]}}
  - patch: {<<: *it, metadata: {name: worker-1, annotations: {cluster.x-k8s.io/paused: ""}}}
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "True"}, {type: Ready, status: "True"}]}}
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "False", reason: Failed}]}}
  - status: {<<: *it, status: {conditions: [{type: VMRunning, status: "False", reason: Deleting}]}}
