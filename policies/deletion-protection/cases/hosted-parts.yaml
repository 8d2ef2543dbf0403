title: What runs a protected HostedCluster's control plane stays
policy: deletion-protection
define:
  - &on {fleetwarden/protect: "true"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &hosted {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster}
  - &nodepool {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool}
cluster:
  - {<<: *hosted, metadata: {name: demo, namespace: clusters, labels: *on}}
  - &plane {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, metadata: {name: demo, namespace: clusters-demo}}
  - &inner {<<: *cluster, metadata: {name: demo-x7k2, namespace: clusters-demo}}
  - &a {<<: *nodepool, metadata: {name: a, namespace: clusters}, spec: {clusterName: demo}}
  - &b {<<: *nodepool, metadata: {name: b, namespace: clusters}, spec: {clusterName: demo}}
  - {<<: *nodepool, metadata: {name: others, namespace: clusters}, spec: {clusterName: other}}
steps:
  - delete: *plane
    expect: [{rule: part-of-protected, level: deny, says: HostedCluster clusters/demo}]
  - delete: *inner
    expect: [{rule: part-of-protected, level: deny}]
  - delete: *a
  - delete: *b
    expect: [{rule: part-of-protected, level: deny, says: the last worker pool}]
