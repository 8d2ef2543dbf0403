title: Pools that HyperShift does not repair cost no look-up
policy: condition-propagation
define:
  - &it {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: workers}}
cluster:
  - <<: *it
    metadata:
      name: manual
      finalizers: [hypershift.openshift.io/finalizer]
    spec: {clusterName: demo, management: {autoRepair: false}}
    status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "False", reason: TooManyUnhealthy}]}
  - <<: *it
    metadata:
      name: deleting
      finalizers: [hypershift.openshift.io/finalizer]
      deletionTimestamp: 2025-12-31T23:45:00Z
    spec: {clusterName: demo, management: {autoRepair: true}}
    status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "False", reason: TooManyUnhealthy}]}
  - <<: *it
    metadata:
      name: workers
      finalizers: [hypershift.openshift.io/finalizer]
    spec: {clusterName: demo, management: {autoRepair: true}}
    status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "False", reason: TooManyUnhealthy}]}
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: manual, namespace: default-demo}
    status: {conditions: [{type: RemediationAllowed, status: "False", reason: TooManyUnhealthy}]}
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: deleting, namespace: default-demo}
    status: {conditions: [{type: RemediationAllowed, status: "False", reason: TooManyUnhealthy}]}
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: workers, namespace: default-demo}
    status: {conditions: [{type: RemediationAllowed, status: "False", reason: TooManyUnhealthy}]}
steps:
  - status: {<<: *it, metadata: {name: manual}, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "True"}]}}
    lookups: {atMost: 0}
  - status: {<<: *it, metadata: {name: deleting}, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "True"}]}}
    lookups: {atMost: 0}
  - status: {<<: *it, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "False"}, {type: Ready, status: "True"}]}}
    lookups: {atMost: 0}
