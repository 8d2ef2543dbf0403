title: A controller may write back the name that it derived, and a user may not type a new bad one
policy: name-pattern
settings: {levels: {eks-default-role-name: off}}
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
  - &EKS {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: AWSManagedControlPlane}
  - &long {name: eks, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}}
cluster:
  - {<<: *AzureCluster, metadata: {name: demo}}
  - {<<: *EKS, metadata: *long}
steps:
  - patch:
      <<: *EKS
      metadata: *long
      spec: {roleName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghij-iam-service-role}
  - patch:
      <<: *AzureCluster
      metadata: {name: demo}
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{publicIP: {dnsName: demo-My_API.eastus.cloudapp.azure.com}}]}}}
    expect: [{rule: azure-dns-label, level: deny}]
  # The controller picks eight characters.
  - update:
      <<: *AzureCluster
      metadata: {name: "7demo"}
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{publicIP: {dnsName: 7demo-123456789.eastus.cloudapp.azure.com}}]}}}
    old: {<<: *AzureCluster, metadata: {name: "7demo"}}
    expect: [{rule: azure-dns-label, level: deny}]
