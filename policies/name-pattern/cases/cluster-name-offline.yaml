title: In files, the Cluster that refers to an object gives its name
policy: name-pattern
# This rule has cases of its own.
settings: {levels: {shared-cloud-resources: off}}
define:
  - &Cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
cluster:
  - <<: *Cluster
    metadata: {name: "7demo-lab"}
    spec: {infrastructureRef: {kind: AzureCluster, name: infra}}
  - {<<: *AzureCluster, metadata: {name: infra}}
  - {<<: *AzureCluster, metadata: {name: infra, namespace: other}}
  - <<: *Cluster
    metadata: {name: demo}
    spec: {infrastructureRef: {kind: AzureCluster, name: "7infra"}}
  - {<<: *AzureCluster, metadata: {name: "7infra"}}
steps:
  - check: {}
    expect: [{rule: azure-dns-label, level: deny, name: infra, says: '"7demo-lab-xxxxxxxx"'}]
