title: A person must wait until the VM and all that hangs on it are gone
policy: finalizer-guard
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: vm
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleting}]}
  - <<: *it
    metadata:
      name: disks
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleted}, {type: DisksReady, status: "False", reason: Deleting}]}
  - <<: *it
    metadata:
      name: networkinterfaces
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleted}, {type: NetworkInterfacesReady, status: "False", reason: Deleting}]}
  - <<: *it
    metadata:
      name: inboundnatrules
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleted}, {type: InboundNATRulesReady, status: "False", reason: Deleting}]}
  - <<: *it
    metadata:
      name: publicips
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleted}, {type: PublicIPsReady, status: "False", reason: Deleting}]}
  - <<: *it
    metadata:
      name: gone
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleted}, {type: DisksReady, status: "False", reason: Deleted}, {type: AvailabilitySetReady, status: "True"}]}
steps:
  - patch: {<<: *it, metadata: {name: vm, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: early-removal, level: deny, says: ["VMRunning=False/Deleting", "kubectl annotate"]}
  - patch: {<<: *it, metadata: {name: disks, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: early-removal, level: deny, says: ["DisksReady=False/Deleting"]}
  - patch: {<<: *it, metadata: {name: networkinterfaces, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: early-removal, level: deny, says: ["NetworkInterfacesReady=False/Deleting"]}
  - patch: {<<: *it, metadata: {name: inboundnatrules, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: early-removal, level: deny, says: ["InboundNATRulesReady=False/Deleting"]}
  - patch: {<<: *it, metadata: {name: publicips, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: early-removal, level: deny, says: ["PublicIPsReady=False/Deleting"]}
  - patch: {<<: *it, metadata: {name: gone, finalizers: null}}
    user: alice@example.com
