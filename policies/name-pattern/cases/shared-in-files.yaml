title: In files, the second of two clusters that would share resources is denied
policy: name-pattern
settings: {disablePresets: [azure]}
define:
  - &Cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, spec: {infrastructureRef: {kind: AWSCluster, name: infra}}}
  - &AWSCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster}
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster, spec: {location: eastus}}
cluster:
  - {<<: *Cluster, metadata: {name: prod, namespace: team-a}}
  - {<<: *AWSCluster, metadata: {name: infra, namespace: team-a}, spec: {region: eu-west-1}}
  - {<<: *Cluster, metadata: {name: prod, namespace: team-b}}
  - {<<: *AWSCluster, metadata: {name: infra, namespace: team-b}, spec: {region: eu-west-1}}
  - {<<: *Cluster, metadata: {name: prod, namespace: team-c}}
  - {<<: *AWSCluster, metadata: {name: infra, namespace: team-c}, spec: {region: us-east-1}}
  - {<<: *Cluster, metadata: {name: prod, namespace: team-d}}
  - {<<: *AWSCluster, metadata: {name: infra, namespace: team-d}, spec: {region: "${REGION}"}}
  - {<<: *AzureCluster, metadata: {name: prod, namespace: team-a}}
  - {<<: *AzureCluster, metadata: {name: prod, namespace: team-b}}
steps:
  - check: {}
    expect:
      - {rule: shared-cloud-resources, level: deny, says: [team-a/infra, the one that does not exist yet]}
      - {rule: shared-cloud-resources, level: warn, says: if both are in one region}
