title: The bastion, NAT gateways and private endpoints have Azure's limits too
policy: name-pattern
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
steps:
  - create:
      <<: *AzureCluster
      metadata: {name: demo-1}
      spec: {bastionSpec: {azureBastion: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-2}
      spec: {bastionSpec: {azureBastion: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}}}
    expect: [{rule: azure-bastion-ip-configuration, level: warn}]
  - create:
      <<: *AzureCluster
      metadata: {name: demo-3}
      spec: {bastionSpec: {azureBastion: {name: a.b}}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-4}
      spec: {bastionSpec: {azureBastion: {name: a b}}}
    expect: [{rule: azure-network-resource-name, level: deny}]
  - create:
      <<: *AzureCluster
      metadata: {name: demo-5}
      spec: {bastionSpec: {azureBastion: {publicIP: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}}}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-6}
      spec: {bastionSpec: {azureBastion: {publicIP: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}}}}
    expect: [{rule: azure-network-resource-name, level: deny}]
  - create:
      <<: *AzureCluster
      metadata: {name: demo-7}
      spec: {bastionSpec: {azureBastion: {publicIP: {dnsName: ab7.example.test}}}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-8}
      spec: {bastionSpec: {azureBastion: {publicIP: {dnsName: 7ab.example.test}}}}
    expect: [{rule: azure-public-ip-dns-label, level: warn}]
  - create:
      <<: *AzureCluster
      metadata: {name: demo-9}
      spec: {networkSpec: {subnets: [{natGateway: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij, ip: {name: ip}}}]}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-10}
      spec: {networkSpec: {subnets: [{natGateway: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija, ip: {name: ip}}}]}}
    expect: [{rule: azure-nat-gateway-name, level: warn}]
  - create:
      <<: *AzureCluster
      metadata: {name: demo-11}
      spec: {networkSpec: {subnets: [{privateEndpoints: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}]}]}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-12}
      spec: {networkSpec: {subnets: [{privateEndpoints: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}]}]}}
    expect: [{rule: azure-private-endpoint-length, level: warn}]
  - create:
      <<: *AzureCluster
      metadata: {name: demo-13}
      spec: {networkSpec: {subnets: [{privateEndpoints: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}]}]}}
    expect: [{rule: azure-private-endpoint-length, level: warn}]
  - create:
      <<: *AzureCluster
      metadata: {name: demo-14}
      spec: {networkSpec: {subnets: [{privateEndpoints: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}]}]}}
    expect: [{rule: azure-private-endpoint-length, level: warn}, {rule: azure-network-resource-name, level: deny}]
  - create:
      <<: *AzureCluster
      metadata: {name: demo-15}
      spec: {networkSpec: {privateDNSZoneResourceGroup: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-16}
      spec: {networkSpec: {privateDNSZoneResourceGroup: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}}
    expect: [{rule: azure-private-dns-resource-group, level: deny}]
