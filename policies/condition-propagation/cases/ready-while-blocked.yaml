title: Ready against blocked remediation warns on every write and fails the audit, as in hypershift#9019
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
  - audit: *it
  - status: {<<: *it, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "True"}]}}
    lookups: {atMost: 1}
    expect:
      - {rule: ready-while-remediation-blocked, level: warn}
  - status: {<<: *it, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "True"}, {type: AllNodesHealthy, status: "False"}]}}
    expect:
      - {rule: ready-while-remediation-blocked, level: warn}
  - audit: *it
    expect:
      - {rule: ready-while-remediation-blocked, level: deny}
  - check: {}
    expect:
      - {rule: ready-while-remediation-blocked, level: deny}
