title: A default role name over 64 characters is a warning, and the controller may write it back
policy: name-pattern
define:
  - &AWSManagedControlPlane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: AWSManagedControlPlane}
steps:
  - create:
      <<: *AWSManagedControlPlane
      metadata: {name: fits1, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefg}}
  - create:
      <<: *AWSManagedControlPlane
      metadata: {name: over1, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefgh}}
    expect: [{rule: eks-default-role-name, level: warn, says: "1 over the limit"}]
  - patch:
      <<: *AWSManagedControlPlane
      metadata: {name: over1}
      spec: {roleName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefgh-iam-service-role}
  - patch:
      <<: *AWSManagedControlPlane
      metadata: {name: fits1}
      spec: {roleName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}
    expect: [{rule: eks-role-name, level: deny}]
