title: The objects of Azure Service Operator that CAPZ embeds are judged with their holder
policy: name-pattern
define:
  - &cluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureASOManagedCluster, metadata: {name: c}}
  - &vnet {apiVersion: network.azure.com/v1api20240301, kind: VirtualNetwork}
  - &good {<<: *vnet, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  - &long {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
steps:
  - create: {<<: *cluster, spec: {resources: [*good, {<<: *vnet, metadata: *long}]}}
    expect: [{rule: aso-resource-name, level: deny, says: "spec.resources[1].spec.azureName"}]
  - create: {<<: *cluster, spec: {resources: [*good, {<<: *vnet, metadata: *long, spec: {azureName: hub}}]}}
  - patch: {<<: *cluster, spec: {resources: [{<<: *vnet, metadata: {name: hub}, spec: {azureName: hub.}}]}}
    expect: [{rule: aso-resource-name, level: deny}]
  - title: An embedded object that is only observed may have any name
    patch:
      <<: *cluster
      spec:
        resources:
          - {<<: *vnet, metadata: {<<: *long, annotations: {serviceoperator.azure.com/reconcile-policy: skip}}}
          - apiVersion: resources.azure.com/v1api20200601
            kind: ResourceGroup
            metadata: {name: group, annotations: {serviceoperator.azure.com/reconcile-policy: skip}}
            spec: {azureName: group.}
