title: Ready=False for another reason hides the cause
policy: condition-propagation
define:
  - &it {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: workers}}
cluster:
  - <<: *it
    metadata:
      name: workers
      finalizers: [hypershift.openshift.io/finalizer]
    spec: {clusterName: demo, management: {autoRepair: true}}
    status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "False", reason: TooManyUnhealthy}]}
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: workers, namespace: default-demo}
    status: {conditions: [{type: RemediationAllowed, status: "False", reason: TooManyUnhealthy}]}
steps:
  - status: {<<: *it, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "False", reason: WaitingForAvailableMachines}]}}
    lookups: {atMost: 1}
    expect:
      - {rule: remediation-cause-hidden, level: warn, says: ["WaitingForAvailableMachines", "TooManyUnhealthy"]}
  - status: {<<: *it, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "False", reason: TooManyUnhealthy}]}}
  - status: {<<: *it, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "Unknown"}]}}
