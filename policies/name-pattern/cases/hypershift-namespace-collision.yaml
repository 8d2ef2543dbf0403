title: Two HostedClusters that would share a namespace are found in files
policy: name-pattern
define:
  - &HostedCluster {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster}
cluster:
  - {<<: *HostedCluster, metadata: {name: c, namespace: a-b}}
  - {<<: *HostedCluster, metadata: {name: b-c, namespace: a}}
  - {<<: *HostedCluster, metadata: {name: b-d, namespace: a}}
steps:
  - check: {}
    expect:
      - rule: hypershift-namespace
        level: deny
        says: 'already has the control plane namespace "a-b-c"'
