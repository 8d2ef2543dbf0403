title: No name is derived for infrastructure that something else manages
policy: name-pattern
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
  - &GCPCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPCluster}
  - &AWSCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster}
steps:
  - create:
      <<: *AzureCluster
      metadata: {name: "7abcdefghijabcdefghijabcdefghijabcdefghijabcdefghij", annotations: {cluster.x-k8s.io/managed-by: external}}
  - create:
      <<: *GCPCluster
      metadata: {name: "7abcdefghijabcdefghijabcdefghijabcdefghijabcdefghij", annotations: {cluster.x-k8s.io/managed-by: ""}}
      spec: {region: us-east1}
  - create:
      <<: *AWSCluster
      metadata: {name: demo, namespace: internal, annotations: {cluster.x-k8s.io/managed-by: external}}
      spec: {controlPlaneLoadBalancer: {loadBalancerType: nlb}}
  - create:
      <<: *AWSCluster
      metadata: {name: second, annotations: {cluster.x-k8s.io/managed-by: external}}
      spec: {secondaryControlPlaneLoadBalancer: {name: internal-api}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo, annotations: {cluster.x-k8s.io/managed-by: external}}
      spec: &badNames
        resourceGroup: team.
        networkSpec:
          vnet: {name: net., peerings: [{remoteVnetName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}]}
          subnets: [{name: _a}]
  - create: {<<: *AzureCluster, metadata: {name: managed}, spec: *badNames}
    expect:
      - {rule: azure-resource-group, level: deny}
      - {rule: azure-vnet-name, level: deny}
      - {rule: azure-network-resource-name, level: deny}
      - {rule: azure-vnet-peering-name, level: deny}
