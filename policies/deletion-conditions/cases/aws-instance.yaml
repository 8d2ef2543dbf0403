title: An EC2 instance moves among its delete reasons, and never back to ready
policy: deletion-conditions
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [awsmachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: InstanceReady, status: "True"}]}
steps:
  - status: {<<: *it, status: {conditions: [{type: InstanceReady, status: "False", reason: Deleting}]}}
  - status: {<<: *it, status: {conditions: [{type: InstanceReady, status: "False", reason: DeletingFailed}]}}
  - status: {<<: *it, status: {conditions: [{type: InstanceReady, status: "False", reason: Deleting}]}}
  - status: {<<: *it, status: {conditions: [{type: InstanceReady, status: "False", reason: Deleted}]}}
  - status: {<<: *it, status: {conditions: [{type: InstanceReady, status: "False", reason: Deleting}]}}
  - status: {<<: *it, status: {conditions: [{type: InstanceReady, status: "True"}]}}
    expect:
      - {rule: running-after-delete, level: deny, says: ["InstanceReady=True"]}
  - status: {<<: *it, status: {conditions: [{type: InstanceReady, status: "False", reason: InstanceStopped}]}}
    expect:
      - {rule: unrecognised-state, level: warn, says: ["InstanceStopped"]}
