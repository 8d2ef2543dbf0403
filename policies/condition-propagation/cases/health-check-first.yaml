title: The health check may always change first
policy: condition-propagation
define:
  - &it {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: workers}}
cluster:
  - <<: *it
    metadata:
      name: workers
      finalizers: [hypershift.openshift.io/finalizer]
    spec: {clusterName: demo, management: {autoRepair: true}}
    status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "True"}]}
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: workers, namespace: default-demo}
    status: {conditions: [{type: RemediationAllowed, status: "True"}]}
steps:
  - status:
      apiVersion: cluster.x-k8s.io/v1beta1
      kind: MachineHealthCheck
      metadata: {name: workers, namespace: default-demo}
      status: {conditions: [{type: RemediationAllowed, status: "False", reason: TooManyUnhealthy}]}
    lookups: {atMost: 0}
