title: Embedded agent pools and resource groups follow the same rules as the managed kinds
policy: name-pattern
define:
  - &AzureASOManagedMachinePool {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureASOManagedMachinePool}
  - &AzureASOManagedCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureASOManagedCluster}
steps:
  - create:
      <<: *AzureASOManagedMachinePool
      metadata: {name: fits1}
      spec: {resources: [{apiVersion: containerservice.azure.com/v1api20240901, kind: ManagedClustersAgentPool, metadata: {name: demo-pool}, spec: {azureName: abcdefghijab}}]}
  - create:
      <<: *AzureASOManagedMachinePool
      metadata: {name: over1}
      spec: {resources: [{apiVersion: containerservice.azure.com/v1api20240901, kind: ManagedClustersAgentPool, metadata: {name: demo-pool}, spec: {azureName: abcdefghijabc}}]}
    expect: [{rule: aso-node-pool-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AzureASOManagedMachinePool
      metadata: {name: fits2}
      spec: {resources: [{apiVersion: containerservice.azure.com/v1api20240901, kind: ManagedClustersAgentPool, metadata: {name: abcdef}, spec: {osType: Windows}}]}
  - create:
      <<: *AzureASOManagedMachinePool
      metadata: {name: over2}
      spec: {resources: [{apiVersion: containerservice.azure.com/v1api20240901, kind: ManagedClustersAgentPool, metadata: {name: abcdefg}, spec: {osType: Windows}}]}
    expect: [{rule: aso-windows-node-pool-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AzureASOManagedMachinePool
      metadata: {name: bad}
      spec: {resources: [{apiVersion: containerservice.azure.com/v1api20240901, kind: ManagedClustersAgentPool, metadata: {name: demo-pool0}, spec: {}}]}
    expect: [{rule: aso-node-pool-name, level: deny, says: '"demopool0"'}]
  - create:
      <<: *AzureASOManagedCluster
      metadata: {name: fits3}
      spec: {resources: [{apiVersion: resources.azure.com/v1api20240901, kind: ResourceGroup, metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}, spec: {}}]}
  - create:
      <<: *AzureASOManagedCluster
      metadata: {name: over3}
      spec: {resources: [{apiVersion: resources.azure.com/v1api20240901, kind: ResourceGroup, metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}, spec: {}}]}
    expect: [{rule: aso-resource-group, level: deny, says: "1 over the limit"}]
