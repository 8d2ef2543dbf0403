title: A failed look-up refuses no write that only a warning depends on
policy: condition-propagation
settings: {onLookupError: deny}
define: [&it {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: workers}}]
cluster:
  - <<: *it
    spec: {clusterName: demo, management: {autoRepair: true}}
    status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "True"}]}
steps:
  - status: {<<: *it, status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "False", reason: TooManyUnhealthy}]}}
    user: system:serviceaccount:hypershift:operator
    lookups: {fail: not-granted}
    expect: [{rule: lookup-failed, level: warn}]
