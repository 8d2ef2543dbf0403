title: Offline, only Cluster API's Cluster lends its name, and an object that is going is not checked
policy: name-pattern
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
cluster:
  - {<<: *AzureCluster, metadata: {name: infra}}
  - {<<: *AzureCluster, metadata: {name: a.b, deletionTimestamp: 2025-12-31T23:59:00Z}}
  - {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: 7db}, spec: &refers {infrastructureRef: {kind: AzureCluster, name: infra}}}
  - {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: 7machine}, spec: *refers}
steps:
  - check: {}
