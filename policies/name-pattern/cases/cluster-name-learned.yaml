title: Learning the Cluster's name on an update never denies
policy: name-pattern
settings: {levels: {azure-dns-label: deny}}
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
  - &Cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
steps:
  - create: {<<: *AzureCluster, metadata: {name: infra}}
  - patch:
      <<: *AzureCluster
      metadata: {name: infra, ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: "7owner", uid: u1}]}
    expect: [{rule: azure-dns-label, level: warn}]
  # The controller writes the derived name back.
  - patch:
      <<: *AzureCluster
      metadata: {name: infra}
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{publicIP: {dnsName: "7owner-1a2b3c4d.westeurope.cloudapp.azure.com"}}, {name: internal}]}}}
  - create: {<<: *Cluster, metadata: {name: "7demo"}, spec: {topology: {version: v1.33.0}}}
  # A ClusterClass gives the Cluster its infrastructure later.
  - patch:
      <<: *Cluster
      metadata: {name: "7demo"}
      spec: {infrastructureRef: {kind: GCPCluster}}
    expect: [{rule: gcp-cluster-name, level: warn}]
