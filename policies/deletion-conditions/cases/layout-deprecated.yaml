title: A source can name the old-style list in either layout
policy: deletion-conditions
settings:
  resources:
    - kind: cluster.x-k8s.io/Machine
      sources:
        - {versions: v1beta1, path: status.conditions}
        - {versions: v1beta2, path: status.deprecated.v1beta1.conditions}
      states:
        - {name: draining, type: DrainingSucceeded, status: "False"}
        - {name: drained, type: DrainingSucceeded, status: "True"}
      transitions:
        - {id: drained-again, level: warn, order: [draining, drained]}
define:
  - &it {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [machine.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {deprecated: {v1beta1: {conditions: [{type: DrainingSucceeded, status: "True"}]}}}
steps:
  - status: {<<: *it, status: {conditions: [{type: DrainingSucceeded, status: "False", reason: Draining}]}}
  - status: {<<: *it, status: {deprecated: {v1beta1: {conditions: [{type: DrainingSucceeded, status: "False", reason: Draining}]}}}}
    expect:
      - {rule: drained-again, level: warn}
  - status: {<<: *it, status: {deprecated: 7}}
    expect:
      - {rule: malformed-conditions, level: warn, says: ["status.deprecated"]}
