title: Two peered virtual networks have 76 characters between them
policy: name-pattern
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
steps:
  - create:
      <<: *AzureCluster
      metadata: {name: fits1}
      spec: {networkSpec: {vnet: {name: abcdefghijabcdefghijabcdefghij, peerings: [{remoteVnetName: abcdefghijabcdefghijabcdefghijabcdefghijabcdef}]}}}
  - create:
      <<: *AzureCluster
      metadata: {name: over1}
      spec: {networkSpec: {vnet: {name: abcdefghijabcdefghijabcdefghij, peerings: [{remoteVnetName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefg}]}}}
    expect: [{rule: azure-vnet-peering-name, level: deny, says: ["1 over the limit", "Change the rest of that name."]}]
  - create:
      <<: *AzureCluster
      metadata: {name: fits2}
      spec: {networkSpec: {vnet: {peerings: [{remoteVnetName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdef}]}}}
  - create:
      <<: *AzureCluster
      metadata: {name: over2}
      spec: {networkSpec: {vnet: {peerings: [{remoteVnetName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefg}]}}}
    expect: [{rule: azure-vnet-peering-name, level: deny, says: ["1 over the limit", 'Name it "over"']}]
