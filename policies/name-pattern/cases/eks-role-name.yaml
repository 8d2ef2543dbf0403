title: An IAM role's name has 64 characters at most
policy: name-pattern
define:
  - &AWSManagedControlPlane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: AWSManagedControlPlane}
  - &AWSManagedMachinePool {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSManagedMachinePool}
  - &AWSFargateProfile {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSFargateProfile}
steps:
  - create:
      <<: *AWSManagedControlPlane
      metadata: {name: fits1}
      spec: {roleName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
  - create:
      <<: *AWSManagedControlPlane
      metadata: {name: over1}
      spec: {roleName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}
    expect: [{rule: eks-role-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AWSManagedMachinePool
      metadata: {name: fits2}
      spec: {roleName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
  - create:
      <<: *AWSManagedMachinePool
      metadata: {name: over2}
      spec: {roleName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}
    expect: [{rule: eks-role-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AWSFargateProfile
      metadata: {name: fits3}
      spec: {roleName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
  - create:
      <<: *AWSFargateProfile
      metadata: {name: over3}
      spec: {roleName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}
    expect: [{rule: eks-role-name, level: deny, says: "1 over the limit"}]
  - create: {<<: *AWSManagedMachinePool, metadata: {name: marks}, spec: {roleName: "a+=,.@_-"}}
  - create: {<<: *AWSManagedMachinePool, metadata: {name: bad}, spec: {roleName: a/b}}
    expect: [{rule: eks-role-name, level: deny}]
  - create:
      <<: *AWSFargateProfile
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
