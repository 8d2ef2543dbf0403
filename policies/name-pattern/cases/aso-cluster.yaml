title: A ManagedCluster inside an AzureASOManagedControlPlane follows the AKS rules
policy: name-pattern
define:
  - &AzureASOManagedControlPlane {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureASOManagedControlPlane}
steps:
  - create:
      <<: *AzureASOManagedControlPlane
      metadata: {name: fits1}
      spec: {resources: [{apiVersion: containerservice.azure.com/v1api20240901, kind: ManagedCluster, metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}, spec: {}}]}
  - create:
      <<: *AzureASOManagedControlPlane
      metadata: {name: over1}
      spec: {resources: [{apiVersion: containerservice.azure.com/v1api20240901, kind: ManagedCluster, metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}, spec: {}}]}
    expect: [{rule: aso-cluster-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AzureASOManagedControlPlane
      metadata: {name: bad}
      spec: {resources: [{apiVersion: containerservice.azure.com/v1api20240901, kind: ManagedCluster, metadata: {name: a.b}, spec: {}}]}
    expect:
      - rule: aso-cluster-name
        level: deny
        says: 'Set spec.resources[0].spec.azureName to "a-b".'
  - create:
      <<: *AzureASOManagedControlPlane
      metadata: {name: a.b}
      spec: {resources: [{apiVersion: containerservice.azure.com/v1api20240901, kind: ManagedCluster, metadata: {name: a.b}, spec: {azureName: ab}}]}
  - create:
      <<: *AzureASOManagedControlPlane
      metadata: {name: fits2}
      spec: {resources: [{apiVersion: containerservice.azure.com/v1api20240901, kind: ManagedCluster, metadata: {name: demo}, spec: {dnsPrefix: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}}]}
  - create:
      <<: *AzureASOManagedControlPlane
      metadata: {name: over2}
      spec: {resources: [{apiVersion: containerservice.azure.com/v1api20240901, kind: ManagedCluster, metadata: {name: demo}, spec: {dnsPrefix: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}}]}
    expect: [{rule: aso-dns-prefix, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AzureASOManagedControlPlane
      metadata: {name: fits3}
      spec: {resources: [{apiVersion: containerservice.azure.com/v1api20240901, kind: ManagedCluster, metadata: {name: demo}, spec: {nodeResourceGroup: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}}]}
  - create:
      <<: *AzureASOManagedControlPlane
      metadata: {name: over3}
      spec: {resources: [{apiVersion: containerservice.azure.com/v1api20240901, kind: ManagedCluster, metadata: {name: demo}, spec: {nodeResourceGroup: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}}]}
    expect: [{rule: aso-node-resource-group, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AzureASOManagedControlPlane
      metadata: {name: fits4}
      spec: {resources: [{apiVersion: containerservice.azure.com/v1api20240901, kind: ManagedCluster, metadata: {name: demo}, spec: {owner: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}, location: westeurope}}]}
  - create:
      <<: *AzureASOManagedControlPlane
      metadata: {name: over4}
      spec: {resources: [{apiVersion: containerservice.azure.com/v1api20240901, kind: ManagedCluster, metadata: {name: demo}, spec: {owner: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijab}, location: westeurope}}]}
    expect: [{rule: aso-default-node-resource-group, level: warn, says: "1 over the limit"}]
  # Another service's ManagedCluster is not AKS.
  - create:
      <<: *AzureASOManagedControlPlane
      metadata: {name: other}
      spec: {resources: [{apiVersion: servicefabric.azure.com/v1api20240901, kind: ManagedCluster, metadata: {name: a.b}, spec: {dnsPrefix: a.b, nodeResourceGroup: nodes.}}]}
