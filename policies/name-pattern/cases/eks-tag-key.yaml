title: An EKS cluster's name has 83 characters at most, since it ends a tag key
policy: name-pattern
define:
  - &AWSManagedControlPlane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: AWSManagedControlPlane}
steps:
  - create:
      <<: *AWSManagedControlPlane
      metadata: {name: demo-1, labels: {cluster.x-k8s.io/cluster-name: demo}}
      spec: {eksClusterName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
  - create:
      <<: *AWSManagedControlPlane
      metadata: {name: demo-2, labels: {cluster.x-k8s.io/cluster-name: demo}}
      spec: {eksClusterName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
    expect: [{rule: eks-cluster-tag-key, level: deny}]
  - create:
      <<: *AWSManagedControlPlane
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde, labels: {cluster.x-k8s.io/cluster-name: demo}}
  - create:
      <<: *AWSManagedControlPlane
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdef, labels: {cluster.x-k8s.io/cluster-name: demo}}
    expect: [{rule: eks-cluster-tag-key, level: deny}]
  - create:
      <<: *AWSManagedControlPlane
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija, labels: {cluster.x-k8s.io/cluster-name: demo}}
    expect: [{rule: eks-cluster-tag-key, level: deny}]
  # With its namespace this has 100 characters, and CAPA hashes it.
  - create:
      <<: *AWSManagedControlPlane
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijab, labels: {cluster.x-k8s.io/cluster-name: demo}}
