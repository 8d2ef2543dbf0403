title: An AKS node pool has 12 lowercase letters and digits at most, or 6 on Windows
policy: name-pattern
define:
  - &AzureManagedMachinePool {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedMachinePool}
steps:
  - create: {<<: *AzureManagedMachinePool, metadata: {name: fits1}, spec: {name: abcdefghijab}}
  - create: {<<: *AzureManagedMachinePool, metadata: {name: over1}, spec: {name: abcdefghijabc}}
    expect: [{rule: aks-node-pool-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AzureManagedMachinePool
      metadata: {name: fits2}
      spec: {osType: Windows, name: abcdef}
  - create:
      <<: *AzureManagedMachinePool
      metadata: {name: over2}
      spec: {osType: Windows, name: abcdefg}
    expect: [{rule: aks-windows-node-pool-name, level: deny, says: "1 over the limit"}]
  - create: {<<: *AzureManagedMachinePool, metadata: {name: pool-0}}
    expect: [{rule: aks-node-pool-name, level: deny, says: 'Name it "pool0", or set spec.name.'}]
  - create: {<<: *AzureManagedMachinePool, metadata: {name: pool-0}, spec: {name: pool0}}
  - create: {<<: *AzureManagedMachinePool, metadata: {name: "0pool"}}
    expect: [{rule: aks-node-pool-name, level: deny, says: "start with '0'"}]
  - create: {<<: *AzureManagedMachinePool, metadata: {name: abcdef}, spec: {osType: Windows}}
  - create: {<<: *AzureManagedMachinePool, metadata: {name: abcdefg}, spec: {osType: Windows}}
    expect: [{rule: aks-windows-node-pool-name, level: deny, says: "1 over the limit"}]
  # A Windows pool answers to its own rule alone.
  - create: {<<: *AzureManagedMachinePool, metadata: {name: abcdefghijabc}, spec: {osType: Windows}}
    expect: [{rule: aks-windows-node-pool-name, level: deny, says: "7 over the limit"}]
