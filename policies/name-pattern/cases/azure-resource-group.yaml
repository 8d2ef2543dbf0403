title: An AzureCluster's resource groups have 90 characters at most and no final dot
policy: name-pattern
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
steps:
  - create:
      <<: *AzureCluster
      metadata: {name: fits1}
      spec: {resourceGroup: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
  - create:
      <<: *AzureCluster
      metadata: {name: over1}
      spec: {resourceGroup: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}
    expect: [{rule: azure-resource-group, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AzureCluster
      metadata: {name: fits2}
      spec: {networkSpec: {vnet: {resourceGroup: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}}}
  - create:
      <<: *AzureCluster
      metadata: {name: over2}
      spec: {networkSpec: {vnet: {resourceGroup: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}}}
    expect: [{rule: azure-resource-group, level: deny, says: "1 over the limit"}]
  - create: {<<: *AzureCluster, metadata: {name: bad}, spec: {resourceGroup: rg.}}
    expect: [{rule: azure-resource-group, level: deny}]
