title: A late hook sends a Machine back a step with a warning
policy: deletion-conditions
define:
  - &it {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [machine.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: Deleting, status: "False", reason: NotDeleting}]}
steps:
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: Deleting}]}}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: DrainingNode}]}}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: WaitingForVolumeDetach}]}}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: WaitingForPreDrainHook}]}}
    expect:
      - {rule: deletion-step-back, level: warn, says: ["WaitingForPreDrainHook"]}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: WaitingForPreTerminateHook}]}}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: Deleting}]}}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: WaitingForInfrastructureDeletion}]}}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: WaitingForBootstrapDeletion}]}}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: DeletingNode}]}}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: DeletionCompleted}]}}
