title: An allowing, Unknown, absent or spot health check says nothing
policy: condition-propagation
define:
  - &it {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: workers}}
cluster:
  - <<: *it
    metadata:
      name: allowed
      finalizers: [hypershift.openshift.io/finalizer]
    spec: {clusterName: demo, management: {autoRepair: true}}
    status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "False", reason: TooManyUnhealthy}]}
  - <<: *it
    metadata:
      name: unknown
      finalizers: [hypershift.openshift.io/finalizer]
    spec: {clusterName: demo, management: {autoRepair: true}}
    status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "False", reason: TooManyUnhealthy}]}
  - <<: *it
    metadata:
      name: unreported
      finalizers: [hypershift.openshift.io/finalizer]
    spec: {clusterName: demo, management: {autoRepair: true}}
    status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "False", reason: TooManyUnhealthy}]}
  - <<: *it
    metadata:
      name: absent
      finalizers: [hypershift.openshift.io/finalizer]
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
    metadata: {name: allowed, namespace: default-demo}
    status: {conditions: [{type: RemediationAllowed, status: "True"}]}
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: unknown, namespace: default-demo}
    status: {conditions: [{type: RemediationAllowed, status: "Unknown"}]}
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: unreported, namespace: default-demo}
    status: {conditions: []}
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: workers-spot, namespace: default-demo}
    status: {conditions: [{type: RemediationAllowed, status: "False", reason: TooManyUnhealthy}]}
steps:
  - status: {<<: *it, metadata: {name: allowed}, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "True"}]}}
  - status: {<<: *it, metadata: {name: unknown}, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "True"}]}}
  - status: {<<: *it, metadata: {name: unreported}, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "True"}]}}
  - status: {<<: *it, metadata: {name: absent}, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "True"}]}}
  - status: {<<: *it, metadata: {name: workers}, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "True"}]}}
