title: An EKS cluster name that is set is judged; the default has the right characters
policy: name-pattern
# This rule has cases of its own.
settings: {levels: {eks-cluster-tag-key: off}}
define:
  - &AWSManagedControlPlane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: AWSManagedControlPlane}
steps:
  - create:
      <<: *AWSManagedControlPlane
      metadata: {name: fits1}
      spec: {roleName: eks, eksClusterName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
  - create:
      <<: *AWSManagedControlPlane
      metadata: {name: over1}
      spec: {roleName: eks, eksClusterName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}
    expect: [{rule: eks-cluster-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AWSManagedControlPlane
      metadata: {name: mixed}
      spec: {roleName: eks, eksClusterName: "7_A-b"}
  - create:
      <<: *AWSManagedControlPlane
      metadata: {name: bad}
      spec: {roleName: eks, eksClusterName: a.b}
    expect: [{rule: eks-cluster-name, level: deny}]
  - create:
      <<: *AWSManagedControlPlane
      metadata: {name: bad}
      spec: {roleName: eks, eksClusterName: "_a"}
    expect: [{rule: eks-cluster-name, level: deny}]
  - create:
      <<: *AWSManagedControlPlane
      metadata: {name: a.abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
      spec: {roleName: eks}
