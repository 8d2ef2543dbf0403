title: An AzureCluster's virtual network has 64 characters at most, and its other network resources 80
policy: name-pattern
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
steps:
  - create:
      <<: *AzureCluster
      metadata: {name: fits1}
      spec: {networkSpec: {vnet: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}}}
  - create:
      <<: *AzureCluster
      metadata: {name: over1}
      spec: {networkSpec: {vnet: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}}}
    expect: [{rule: azure-vnet-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AzureCluster
      metadata: {name: fits2}
      spec: {networkSpec: {subnets: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}]}}
  - create:
      <<: *AzureCluster
      metadata: {name: over2}
      spec: {networkSpec: {subnets: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}]}}
    expect: [{rule: azure-network-resource-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AzureCluster
      metadata: {name: bad}
      spec: {networkSpec: {subnets: [{name: ok}, {securityGroup: {name: nsg-}, routeTable: {name: ".rt"}}], apiServerLB: {name: "a b"}, nodeOutboundLB: {name: lb.}}}
    expect:
      - rule: azure-network-resource-name
        level: deny
        says: 'subnets[1].securityGroup.name to "nsg"'
      - {rule: azure-network-resource-name, level: deny, says: 'subnets[1].routeTable.name to "rt"'}
      - {rule: azure-api-load-balancer-name, level: deny, says: 'apiServerLB.name to "a-b"'}
      - {rule: azure-network-resource-name, level: deny, says: 'nodeOutboundLB.name to "lb"'}
