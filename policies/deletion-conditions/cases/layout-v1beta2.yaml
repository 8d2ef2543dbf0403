title: v1beta2 keeps Deleting in status.conditions
policy: deletion-conditions
define:
  - &it {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [machine.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: Deleting, status: "True", reason: DrainingNode}]}
steps:
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "False", reason: NotDeleting}]}}
    expect:
      - {rule: deletion-undone, level: deny, says: ["NotDeleting"]}
  - status: {<<: *it, status: {deprecated: {v1beta1: {conditions: [{type: Deleting, status: "False", reason: NotDeleting}]}}}}
  - status: {<<: *it, status: {conditions: [{type: Ready, status: "False", reason: NotReady}]}}
    expect:
      - {rule: unrecognised-state, level: warn, says: ["no Deleting"]}
