title: An AKS cluster's private endpoints, fleet group and network's resource group
policy: name-pattern
define:
  - &AzureManagedControlPlane {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlane}
steps:
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: demo-1}
      spec: {fleetsMember: {group: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: demo-2}
      spec: {fleetsMember: {group: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}}
    expect: [{rule: aks-fleet-group-name, level: deny}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: demo-3}
      spec: {virtualNetwork: {resourceGroup: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: demo-4}
      spec: {virtualNetwork: {resourceGroup: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}}
    expect: [{rule: aks-vnet-resource-group, level: deny}]
  # CAPZ's webhook copies the group, which is reported once.
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: demo-5}
      spec: {resourceGroupName: a., virtualNetwork: {resourceGroup: a.}}
    expect: [{rule: aks-resource-group, level: deny}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: demo-6}
      spec: {virtualNetwork: {subnet: {privateEndpoints: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}]}}}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: demo-7}
      spec: {virtualNetwork: {subnet: {privateEndpoints: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}]}}}
    expect: [{rule: aks-private-endpoint-length, level: warn}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: demo-8}
      spec: {virtualNetwork: {subnet: {privateEndpoints: [{name: a_}]}}}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: demo-9}
      spec: {virtualNetwork: {subnet: {privateEndpoints: [{name: a-}]}}}
    expect: [{rule: aks-private-endpoint-name, level: deny}]
