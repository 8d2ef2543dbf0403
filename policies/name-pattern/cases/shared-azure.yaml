title: A second cluster of one name on Azure is denied in the same subscription and location
policy: name-pattern
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
  - &AKS {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlane}
  - &prod {cluster.x-k8s.io/cluster-name: prod}
  - &shop {cluster.x-k8s.io/cluster-name: shop}
  - &here {location: westeurope, subscriptionID: aaaa-1}
  - &second {<<: *AzureCluster, metadata: {name: prod, namespace: team-b, labels: *prod}}
  - &group [{rule: shared-cloud-resources, level: deny, says: 'AzureCluster team-a/prod already has the resource group "prod"'}]
cluster:
  - {<<: *AzureCluster, metadata: {name: prod, namespace: team-a, labels: *prod}, spec: *here}
  - {<<: *AKS, metadata: {name: shop, namespace: team-a, labels: *shop}, spec: {<<: *here, resourceGroupName: common}}
steps:
  - {create: {<<: *second, spec: *here}, expect: *group}
  - {create: {<<: *second, spec: {<<: *here, subscriptionID: AAAA-1, resourceGroup: PROD}}, expect: *group}
  - {create: {<<: *AKS, metadata: {name: aks, namespace: team-b, labels: *prod}, spec: *here}, expect: *group}
  - {title: Another subscription, create: {<<: *second, spec: {<<: *here, subscriptionID: bbbb-2}}, dryRun: true}
  - {title: Another resource group, create: {<<: *second, spec: {<<: *here, resourceGroup: prod-b}}, dryRun: true}
  - title: The controller's own subscription is unknown
    create: {<<: *second, spec: {location: westeurope}}
    dryRun: true
    expect: [{rule: shared-cloud-resources, level: warn, says: if both are in one subscription}]
  - title: A resource group's name is the same in every location
    create: {<<: *second, spec: {<<: *here, location: eastus}}
    dryRun: true
    expect: [{rule: shared-cloud-resources, level: warn, says: this location}]
  - title: The load balancer is named after the AzureCluster, whatever the Cluster is called
    create: {<<: *AzureCluster, metadata: {name: prod, namespace: team-b, labels: *shop}, spec: *here}
    expect: [{rule: shared-cloud-resources, level: deny, says: the load balancer "prod/prod-public-lb"}]
  - create: {<<: *AKS, metadata: {name: shop, namespace: team-b}, spec: {<<: *here, resourceGroupName: common}}
    expect: [{rule: shared-cloud-resources, level: deny, says: the AKS cluster "common/shop"}]
  - title: A group that the user named may be neither's
    create: {<<: *AKS, metadata: {name: other, namespace: team-b, labels: *shop}, spec: {<<: *here, resourceGroupName: common}}
    dryRun: true
    expect: [{rule: shared-cloud-resources, level: warn, says: if CAPZ made it}]
  - title: Clusters of different names may use one group
    create: {<<: *AKS, metadata: {name: cart, namespace: team-b}, spec: {<<: *here, resourceGroupName: common}}
