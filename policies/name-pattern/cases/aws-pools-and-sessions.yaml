title: Launch templates, lifecycle hooks, sessions, stacks and event rules have AWS's limits
policy: name-pattern
define:
  - &AWSMachinePool {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachinePool}
  - &AWSManagedMachinePool {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSManagedMachinePool}
  - &AWSClusterRoleIdentity {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSClusterRoleIdentity}
  - &ROSAControlPlane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: ROSAControlPlane}
  - &ROSANetwork {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: ROSANetwork}
  - &AWSFargateProfile {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSFargateProfile}
  - &AWSCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster}
steps:
  - create:
      <<: *AWSMachinePool
      metadata: {name: abc}
  - create:
      <<: *AWSMachinePool
      metadata: {name: ab}
    expect: [{rule: aws-launch-template-name, level: deny}]
  - create:
      <<: *AWSMachinePool
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefgh}
  - create:
      <<: *AWSMachinePool
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghi}
    expect: [{rule: aws-launch-template-name, level: deny}]
  - create:
      <<: *AWSManagedMachinePool
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghi, labels: {cluster.x-k8s.io/cluster-name: demo}}
      spec: {awsLaunchTemplate: {}}
  - create:
      <<: *AWSManagedMachinePool
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij, labels: {cluster.x-k8s.io/cluster-name: demo}}
      spec: {awsLaunchTemplate: {}}
    expect: [{rule: eks-launch-template-name, level: warn}]
  - create:
      <<: *AWSMachinePool
      metadata: {name: demo-7}
      spec: {lifecycleHooks: [{name: drain/node_1}]}
  - create:
      <<: *AWSMachinePool
      metadata: {name: demo-8}
      spec: {lifecycleHooks: [{name: drain.node}]}
    expect: [{rule: aws-lifecycle-hook-name, level: deny}]
  # CAPA does not send a managed pool's hooks.
  - create:
      <<: *AWSManagedMachinePool
      metadata: {name: demo-9}
      spec: {lifecycleHooks: [{name: drain.node}]}
  - create:
      <<: *AWSClusterRoleIdentity
      metadata: {name: demo-10}
      spec: {sessionName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
  - create:
      <<: *AWSClusterRoleIdentity
      metadata: {name: demo-11}
      spec: {sessionName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}
    expect: [{rule: aws-role-session-name, level: deny}]
  - create:
      <<: *ROSAControlPlane
      metadata: {name: demo-12}
      spec: {rosaClusterName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}
  - create:
      <<: *ROSAControlPlane
      metadata: {name: demo-13}
      spec: {rosaClusterName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijab}
    expect: [{rule: rosa-session-name, level: warn}]
  - create:
      <<: *ROSANetwork
      metadata: {name: demo-14}
      spec: {stackName: Net-1}
  - create:
      <<: *ROSANetwork
      metadata: {name: demo-15}
      spec: {stackName: net_1}
    expect: [{rule: rosa-network-stack-name, level: deny}]
  - create:
      <<: *AWSFargateProfile
      metadata: {name: demo-16}
      spec: {profileName: a_b}
  - create:
      <<: *AWSFargateProfile
      metadata: {name: demo-17}
      spec: {profileName: a.b}
    expect: [{rule: eks-fargate-profile-characters, level: warn}]
  - create:
      <<: *AWSCluster
      metadata: {name: demo-18, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}}
  - create:
      <<: *AWSCluster
      metadata: {name: demo-19, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdef}}
    expect: [{rule: aws-event-rule-name, level: warn}]
  - create:
      <<: *AWSCluster
      metadata: {name: demo-20}
      spec: {s3Bucket: {name: amzn-s3-demo}}
  - create:
      <<: *AWSCluster
      metadata: {name: demo-21}
      spec: {s3Bucket: {name: amzn-s3-demo-a}}
    expect: [{rule: aws-s3-bucket-name, level: deny}]
  - create:
      <<: *AWSCluster
      metadata: {name: demo-22}
      spec: {s3Bucket: {name: a-x-s3}}
  - create:
      <<: *AWSCluster
      metadata: {name: demo-23}
      spec: {s3Bucket: {name: a--x-s3}}
    expect: [{rule: aws-s3-bucket-name, level: deny}]
