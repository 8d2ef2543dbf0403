title: An EKS node group name that is set is judged; the default is always safe
policy: name-pattern
define:
  - &AWSManagedMachinePool {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSManagedMachinePool}
steps:
  - create:
      <<: *AWSManagedMachinePool
      metadata: {name: fits1}
      spec: {eksNodegroupName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
  - create:
      <<: *AWSManagedMachinePool
      metadata: {name: over1}
      spec: {eksNodegroupName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
    expect: [{rule: eks-node-group-name, level: deny, says: "1 over the limit"}]
  - create: {<<: *AWSManagedMachinePool, metadata: {name: bad}, spec: {eksNodegroupName: a.b}}
    expect: [{rule: eks-node-group-name, level: deny}]
  - create:
      <<: *AWSManagedMachinePool
      metadata: {name: a.abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
