title: A Cluster that finds a new worker steps back with a warning
policy: deletion-conditions
define:
  - &it {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: demo}}
cluster:
  - <<: *it
    metadata:
      name: demo
      finalizers: [cluster.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: Deleting, status: "True", reason: WaitingForControlPlaneDeletion}]}
steps:
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: WaitingForWorkersDeletion}]}}
    expect:
      - {rule: deletion-step-back, level: warn, says: ["WaitingForControlPlaneDeletion", "WaitingForWorkersDeletion"]}
