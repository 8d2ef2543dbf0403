title: Deleting=True on an object that nobody deleted warns
policy: deletion-conditions
define:
  - &it {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: demo}}
cluster:
  - <<: *it
    metadata:
      name: demo
      finalizers: [cluster.cluster.x-k8s.io]
    status: {conditions: [{type: Deleting, status: "False", reason: NotDeleting}]}
steps:
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "False", reason: NotDeleting}, {type: Available, status: "True", reason: Available}]}}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "True", reason: WaitingForWorkersDeletion}]}}
    expect:
      - {rule: deleting-without-timestamp, level: warn, says: ["deletionTimestamp"]}
  - status: {<<: *it, status: {conditions: [{type: Deleting, status: "False", reason: NotDeleting}]}}
