title: v1beta1 keeps Deleting in status.v1beta2.conditions
policy: deletion-conditions
define:
  - &it {apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster, metadata: {name: demo}}
cluster:
  - <<: *it
    metadata:
      name: demo
      finalizers: [cluster.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {v1beta2: {conditions: [{type: Deleting, status: "True", reason: WaitingForWorkersDeletion}]}}
steps:
  - status: {<<: *it, status: {v1beta2: {conditions: [{type: Deleting, status: "False", reason: NotDeleting}]}}}
    expect:
      - {rule: deletion-undone, level: deny, says: ["NotDeleting"]}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "False", reason: NotDeleting}]}}
