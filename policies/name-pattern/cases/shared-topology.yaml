title: The writer of a topology's twin is warned, and the controller is denied its object
policy: name-pattern
define:
  - &Cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &Class {apiVersion: cluster.x-k8s.io/v1beta2, kind: ClusterClass}
  - &AWSCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, spec: {region: eu-west-1}}
  - &template {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, name: t}
  - &aws {topology: {classRef: {name: aws, namespace: classes}}}
  - &azure {topology: {classRef: {name: azure, namespace: classes}}}
  - &prod {cluster.x-k8s.io/cluster-name: prod}
  - &warned [{rule: shared-cloud-resources, level: warn, says: [Cluster a/prod, AWSCluster]}]
cluster:
  - {<<: *Class, metadata: {name: aws, namespace: classes}, spec: {infrastructure: {templateRef: {<<: *template, kind: AWSClusterTemplate}}}}
  - {<<: *Class, metadata: {name: azure, namespace: classes}, spec: {infrastructure: {templateRef: {<<: *template, kind: AzureClusterTemplate}}}}
  - {<<: *Class, metadata: {name: docker, namespace: classes}, spec: {infrastructure: {templateRef: {<<: *template, kind: DockerClusterTemplate}}}}
  - {<<: *Cluster, metadata: {name: shop, namespace: z}, spec: {infrastructureRef: {kind: AzureCluster, name: shop}}}
steps:
  - create: {<<: *Cluster, metadata: {name: prod, namespace: a}, spec: *aws}
  - {create: {<<: *Cluster, metadata: {name: prod, namespace: b}, spec: *aws}, expect: *warned}
  - {check: {}, expect: *warned}
  - create: {<<: *AWSCluster, metadata: {name: prod-abcde, namespace: a, labels: *prod}}
  - create: {<<: *AWSCluster, metadata: {name: prod-fghij, namespace: b, labels: *prod}}
    user: system:serviceaccount:capi-system:capi-manager
    expect: [{rule: shared-cloud-resources, level: deny}]
  - title: A class on another provider needs no list
    create: {<<: *Cluster, metadata: {name: prod, namespace: c}, spec: {topology: {classRef: {name: docker, namespace: classes}}}}
    lookups: {atMost: 1}
  - {title: A Cluster without a topology needs no look-up, create: {<<: *Cluster, metadata: {name: prod, namespace: d}}, lookups: {atMost: 0}}
  - {title: The other Cluster is on another cloud, create: {<<: *Cluster, metadata: {name: shop, namespace: a}, spec: *aws}, dryRun: true}
  - create: {<<: *Cluster, metadata: {name: shop, namespace: a}, spec: *azure}
    expect: [{rule: shared-cloud-resources, level: warn, says: [Cluster z/shop, subscription]}]
