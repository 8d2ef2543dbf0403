title: Two HostedClusters that would share a namespace are found in files
policy: name-pattern
define:
  - &HostedCluster {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster}
steps:
  - create: {<<: *HostedCluster, metadata: {name: c, namespace: a-b}}
  - create: {<<: *HostedCluster, metadata: {name: b-c, namespace: a}}
  - create: {<<: *HostedCluster, metadata: {name: b-d, namespace: a}}
  - check: {}
    expect:
      - rule: hypershift-namespace
        level: deny
        says: 'already has the control plane namespace "a-b-c"'
