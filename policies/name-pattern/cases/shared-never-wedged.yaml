title: Shared resources never refuse a move, a restore, an update or an externally managed cluster
policy: name-pattern
settings: {levels: {shared-cloud-resources: deny}}
define:
  - &AWSCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, spec: {region: eu-west-1}}
  - &prod {cluster.x-k8s.io/cluster-name: prod}
  - &warned [{rule: shared-cloud-resources, level: warn}]
cluster:
  - &first {<<: *AWSCluster, metadata: {name: prod, namespace: team-z, labels: *prod, creationTimestamp: 2025-01-01T00:00:00Z}}
steps:
  - create: {<<: *AWSCluster, metadata: {name: prod, namespace: external, labels: *prod, annotations: {cluster.x-k8s.io/managed-by: ""}}}
  - create: {<<: *AWSCluster, metadata: {name: prod, namespace: restored, labels: {<<: *prod, velero.io/restore-name: r1}}}
    user: "system:serviceaccount:velero:velero"
    dryRun: true
    expect: *warned
  - title: A Cluster's new infrastructure object is no rival of its old one
    create: {<<: *AWSCluster, metadata: {name: successor, namespace: team-z, labels: *prod}}
    dryRun: true
  - create: &moved {<<: *AWSCluster, metadata: {name: prod, namespace: moved, labels: *prod, creationTimestamp: 2025-02-01T00:00:00Z}}
    fieldManager: clusterctl
    expect: *warned
  - patch: {<<: *moved, spec: {s3Bucket: {name: bucket}}}
  - audit: *moved
    expect: [{rule: shared-cloud-resources, level: deny, says: [team-z/prod, before you delete either]}]
  - audit: *first
  - check: {}
    expect: [{rule: shared-cloud-resources, level: deny, says: team-z/prod}]
  - delete: *moved
