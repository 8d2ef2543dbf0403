title: Two instances of a controller may have different accounts
policy: name-pattern
define:
  - &aws {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, spec: {region: eu-west-1}}
  - &azure {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster, spec: {location: eastus}}
  - &first {name: prod, namespace: a, labels: {cluster.x-k8s.io/cluster-name: prod, cluster.x-k8s.io/watch-filter: one}}
  - &second {name: prod, namespace: b, labels: {cluster.x-k8s.io/cluster-name: prod, cluster.x-k8s.io/watch-filter: two}}
  - &named {location: westus, resourceGroup: named, subscriptionID: aaaa-1}
  - &denied [{rule: shared-cloud-resources, level: deny}]
cluster:
  - {<<: *aws, metadata: *first}
  - {<<: *azure, metadata: *first}
  - {<<: *azure, metadata: {<<: *first, namespace: c}, spec: *named}
steps:
  - create: {<<: *aws, metadata: *second}
    dryRun: true
    expect: [{rule: shared-cloud-resources, level: warn, says: if both are in one account}]
  - create: {<<: *azure, metadata: *second}
    dryRun: true
    expect: [{rule: shared-cloud-resources, level: warn, says: if both are in one subscription}]
  - {title: One instance has one account, create: {<<: *aws, metadata: {<<: *first, namespace: b}}, expect: *denied}
  - {title: A subscription's ID is the same for every instance, create: {<<: *azure, metadata: *second, spec: *named}, expect: *denied}
