title: stuckAfter sets how long a deletion may take
policy: deletion-conditions
settings:
  stuckAfter: 5m
define:
  - &it {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [machine.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: Deleting, status: "True", reason: DrainingNode}]}
steps:
  - audit: *it
    now: 2025-12-31T23:49:59Z
  - audit: *it
    expect:
      - {rule: stuck-deletion, level: deny, says: ["15m", "DrainingNode"]}
