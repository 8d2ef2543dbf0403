title: The second cluster is denied whether its Cluster or its infrastructure is written first
policy: name-pattern
define:
  - &Cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &AWSCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, spec: {region: eu-west-1}}
  - &to-prod {infrastructureRef: {kind: AWSCluster, name: prod}}
  - &to-infra {infrastructureRef: {kind: AWSCluster, name: infra}}
  - &denied [{rule: shared-cloud-resources, level: deny, says: team-a/infra}]
cluster:
  - {<<: *Cluster, metadata: {name: prod, namespace: team-a}, spec: *to-infra}
  - {<<: *AWSCluster, metadata: {name: infra, namespace: team-a}}
  - {<<: *AWSCluster, metadata: {name: infra, namespace: running, finalizers: [awscluster.infrastructure.cluster.x-k8s.io]}, spec: {region: eu-west-1}}
steps:
  - create: {<<: *Cluster, metadata: {name: prod, namespace: team-b}, spec: *to-infra}
  - {create: {<<: *AWSCluster, metadata: {name: infra, namespace: team-b}}, expect: *denied}
  - title: The Cluster's name is only a guess
    create: {<<: *AWSCluster, metadata: {name: prod, namespace: team-d}}
    expect: [{rule: shared-cloud-resources, level: warn, says: if their Clusters have one name}]
  - {create: {<<: *Cluster, metadata: {name: prod, namespace: team-d}, spec: *to-prod}, expect: *denied}
  - create: {<<: *Cluster, metadata: {name: stage, namespace: team-d}, spec: *to-prod}
  - title: Infrastructure that runs already may get its Cluster back
    create: {<<: *Cluster, metadata: {name: prod, namespace: running}, spec: *to-infra}
