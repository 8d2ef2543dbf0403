title: An AzureCluster's name is a DNS label of 2 to 44 characters
policy: name-pattern
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
steps:
  - create: {<<: *AzureCluster, metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcd}}
  - create: {<<: *AzureCluster, metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcde}}
    expect: [{rule: azure-cluster-name, level: deny, says: "1 over the limit"}]
  - create: {<<: *AzureCluster, metadata: {name: ab}}
  - create: {<<: *AzureCluster, metadata: {name: a}}
    expect: [{rule: azure-cluster-name, level: deny}]
  - create:
      <<: *AzureCluster
      metadata: {name: a.b, labels: {cluster.x-k8s.io/cluster-name: ab}}
    expect: [{rule: azure-cluster-name, level: deny, says: "'.'"}]
