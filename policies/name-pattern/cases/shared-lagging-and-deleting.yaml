title: A Cluster that the list lacks still counts, and so does a cluster that is being deleted
policy: name-pattern
define:
  - &AWSCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, spec: {region: eu-west-1}}
cluster:
  - <<: *AWSCluster
    metadata:
      name: prod
      namespace: team-a
      labels: {cluster.x-k8s.io/cluster-name: prod}
      deletionTimestamp: 2025-12-31T00:00:00Z
      finalizers: [awscluster.infrastructure.cluster.x-k8s.io]
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod, namespace: team-b}
    spec: {infrastructureRef: {kind: AWSCluster, name: prod}}
steps:
  - create: {<<: *AWSCluster, metadata: {name: prod, namespace: team-b}}
    lookups: {lagging: [Cluster/prod]}
    expect: [{rule: shared-cloud-resources, level: deny, says: wait until it is gone}]
