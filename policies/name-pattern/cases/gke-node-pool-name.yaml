title: A GKE node pool's name, by default the object's, has 40 characters at most
policy: name-pattern
define:
  - &GCPManagedMachinePool {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPManagedMachinePool}
steps:
  - create:
      <<: *GCPManagedMachinePool
      metadata: {name: fits1}
      spec: {nodePoolName: abcdefghijabcdefghijabcdefghijabcdefghij}
  - create:
      <<: *GCPManagedMachinePool
      metadata: {name: over1}
      spec: {nodePoolName: abcdefghijabcdefghijabcdefghijabcdefghija}
    expect: [{rule: gke-node-pool-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *GCPManagedMachinePool
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghij}
  - create:
      <<: *GCPManagedMachinePool
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghija}
    expect: [{rule: gke-node-pool-name, level: deny, says: "1 over the limit"}]
  - create: {<<: *GCPManagedMachinePool, metadata: {name: a.b}}
    expect: [{rule: gke-node-pool-name, level: deny}]
  - create: {<<: *GCPManagedMachinePool, metadata: {name: a.b}, spec: {nodePoolName: ab}}
