title: A public API server's DNS label has none of Azure's reserved words
policy: name-pattern
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
cluster:
  - {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: my-windows}, spec: {infrastructureRef: {kind: AzureCluster, name: my-windows}}}
  - {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: login-prod}, spec: {infrastructureRef: {kind: AzureCluster, name: login-prod}}}
steps:
  - create: {<<: *AzureCluster, metadata: {name: my-windows}}
    expect: [{rule: azure-dns-label-reserved, level: deny, says: '"windows"'}]
  - create: {<<: *AzureCluster, metadata: {name: login-prod}}
    expect: [{rule: azure-dns-label-reserved, level: deny, says: 'Name the Cluster "prod"'}]
  - create: {<<: *AzureCluster, metadata: {name: prod-login}}
  - create: {<<: *AzureCluster, metadata: {name: azure-prod}}
  - create: {<<: *AzureCluster, metadata: {name: azure}}
  - create:
      <<: *AzureCluster
      metadata: {name: bad}
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{publicIP: {dnsName: azure.westeurope.cloudapp.azure.com}}, {name: internal}]}}}
    expect: [{rule: azure-dns-label-reserved, level: deny, says: "reserved word"}]
  - create:
      <<: *AzureCluster
      metadata: {name: my-windows}
      spec: {networkSpec: {apiServerLB: {type: Internal}}}
