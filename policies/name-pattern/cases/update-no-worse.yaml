title: An update that leaves a bad name no worse only warns
policy: name-pattern
define:
  - &GCPCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPCluster}
  - &Pool {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureASOManagedMachinePool}
  - &embedded {apiVersion: containerservice.azure.com/v1api20231001, kind: ManagedClustersAgentPool}
  - &long {name: abcdefghijabcdefghijabcdefghijabcdefghij, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghij}}
cluster:
  - {<<: *GCPCluster, metadata: *long, spec: {region: northamerica-northeast1}}
  - <<: *Pool
    metadata: {name: pool}
    spec: {resources: [{<<: *embedded, spec: {azureName: workers}}]}
steps:
  - patch:
      <<: *GCPCluster
      metadata: *long
      spec: {loadBalancer: {apiServerInstanceGroupTagOverride: a}}
    expect: [{rule: gcp-instance-group-name, level: warn, says: [5 over the limit, Make it anew]}]
  - patch:
      <<: *GCPCluster
      metadata: *long
      spec: {loadBalancer: {apiServerInstanceGroupTagOverride: ab}}
    expect: [{rule: gcp-instance-group-name, level: deny, says: 6 over the limit}]
  - patch:
      <<: *Pool
      metadata: {name: pool}
      spec: {resources: [{<<: *embedded, spec: {azureName: workers, osType: Windows}}]}
    expect: [{rule: aso-windows-node-pool-name, level: warn}]
