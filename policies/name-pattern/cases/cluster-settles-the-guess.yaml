title: A Cluster that follows its infrastructure is denied for the names that it settles
policy: name-pattern
define:
  - &azure {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
steps:
  - create: {<<: *azure, metadata: {name: 1ab}}
    expect: [{rule: azure-dns-label, level: warn, says: assumed}]
  - create: {<<: *cluster, metadata: {name: 1ab}, spec: {infrastructureRef: {kind: AzureCluster, name: 1ab}}}
    expect: [{rule: azure-dns-label, level: deny, says: In its AzureCluster 1ab}]
  - create: {<<: *cluster, metadata: {name: ab1}, spec: {infrastructureRef: {kind: AzureCluster, name: 1ab}}}
  - create: {<<: *azure, metadata: {name: sound}}
  - create: {<<: *cluster, metadata: {name: 2ab}, spec: {infrastructureRef: {kind: AzureCluster, name: sound}}}
    expect: [{rule: azure-dns-label, level: deny, says: Give the Cluster another name}]
  - create: {<<: *cluster, metadata: {name: other}, spec: {infrastructureRef: {kind: DockerCluster, name: other}}}
    lookups: {atMost: 0}
