title: A Fargate profile has 100 characters at most, and no reserved prefix
policy: name-pattern
steps:
  - create: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSFargateProfile, metadata: {name: a}, spec: {profileName: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  - create: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSFargateProfile, metadata: {name: b}, spec: {profileName: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
    expect: [{rule: eks-fargate-profile-name, level: deny}]
  - create: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSFargateProfile, metadata: {name: c}, spec: {profileName: eks-apps}}
    expect: [{rule: eks-fargate-profile-prefix, level: deny}]
  - create: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSFargateProfile, metadata: {name: d, namespace: eks-prod}}
    expect: [{rule: eks-fargate-profile-prefix, level: deny}]
  - create: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSFargateProfile, metadata: {name: e, namespace: eks-prod}, spec: {profileName: apps}}
  - create: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSFargateProfile, metadata: {name: f, namespace: eks}}
