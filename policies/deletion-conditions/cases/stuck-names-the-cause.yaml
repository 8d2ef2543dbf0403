title: A stuck deletion is reported with the part that failed, also in old-style conditions
policy: deletion-conditions
steps:
  - audit:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureMachine
      metadata: &stuck {name: a, finalizers: [example.com/f], deletionTimestamp: 2025-12-31T20:00:00Z}
      status:
        conditions:
          - {type: VMRunning, status: "False", reason: Deleted}
          - {type: NetworkInterfacesReady, status: "True"}
          - {type: AvailabilitySetReady, status: "False", reason: DeletionFailed}
    expect: [{rule: stuck-deletion, level: deny, says: with AvailabilitySetReady=False/DeletionFailed.}]
  - audit:
      apiVersion: cluster.x-k8s.io/v1beta1
      kind: Machine
      metadata: *stuck
      status: {conditions: [{type: Ready, status: "False", reason: Draining}]}
    expect: [{rule: stuck-deletion, level: deny, says: Ready=False/Draining}]
