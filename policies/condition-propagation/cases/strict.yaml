title: Made strict, only turning Ready is denied
policy: condition-propagation
settings:
  levels: {ready-while-remediation-blocked: deny}
define:
  - &it {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: workers}}
cluster:
  - <<: *it
    metadata:
      name: workers
      finalizers: [hypershift.openshift.io/finalizer]
    spec: {clusterName: demo, management: {autoRepair: true}}
    status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "False", reason: TooManyUnhealthy}]}
  - <<: *it
    metadata:
      name: already
      finalizers: [hypershift.openshift.io/finalizer]
    spec: {clusterName: demo, management: {autoRepair: true}}
    status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "True"}]}
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: workers, namespace: default-demo}
    status: {conditions: [{type: RemediationAllowed, status: "False", reason: TooManyUnhealthy}]}
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: already, namespace: default-demo}
    status: {conditions: [{type: RemediationAllowed, status: "False", reason: TooManyUnhealthy}]}
steps:
  - status: {<<: *it, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "True"}]}}
    lookups: {atMost: 1}
    expect:
      - {rule: ready-while-remediation-blocked, level: deny}
  - status: {<<: *it, metadata: {name: already}, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "True"}, {type: AllNodesHealthy, status: "False"}]}}
    expect:
      - {rule: ready-while-remediation-blocked, level: warn}
