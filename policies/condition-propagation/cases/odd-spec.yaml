title: A spec that names no health check costs no look-up, and a malformed one warns
policy: condition-propagation
define:
  - &it {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: workers}}
cluster:
  - <<: *it
    metadata:
      name: slash
      finalizers: [hypershift.openshift.io/finalizer]
    spec: {clusterName: a/../b, management: {autoRepair: true}}
    status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "False", reason: TooManyUnhealthy}]}
  - <<: *it
    metadata:
      name: unnamed
      finalizers: [hypershift.openshift.io/finalizer]
    spec: {clusterName: null, management: {autoRepair: true}}
    status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "False", reason: TooManyUnhealthy}]}
  - <<: *it
    metadata:
      name: number
      finalizers: [hypershift.openshift.io/finalizer]
    spec: {clusterName: 7, management: {autoRepair: true}}
    status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "False", reason: TooManyUnhealthy}]}
  - <<: *it
    metadata:
      name: quoted
      finalizers: [hypershift.openshift.io/finalizer]
    spec: {clusterName: demo, management: {autoRepair: "true"}}
    status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "False", reason: TooManyUnhealthy}]}
steps:
  - status: {<<: *it, metadata: {name: slash}, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "True"}]}}
    lookups: {atMost: 0}
  - status: {<<: *it, metadata: {name: unnamed}, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "True"}]}}
    lookups: {atMost: 0}
  - status: {<<: *it, metadata: {name: number}, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "True"}]}}
    lookups: {atMost: 0}
    expect:
      - {rule: malformed-conditions, level: warn, says: ["spec.clusterName"]}
  - status: {<<: *it, metadata: {name: quoted}, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "True"}]}}
    lookups: {atMost: 0}
    expect:
      - {rule: malformed-conditions, level: warn, says: ["spec.management.autoRepair"]}
