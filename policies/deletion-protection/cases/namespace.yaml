title: A Namespace that holds a protected cluster, or a hosted one's control plane
policy: deletion-protection
define:
  - &on {fleetwarden/protect: "true"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &hosted {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster}
  - &ns {apiVersion: v1, kind: Namespace}
cluster:
  - {<<: *cluster, metadata: {name: prod, namespace: fleet, labels: *on}}
  - {<<: *cluster, metadata: {name: dev, namespace: lab}}
  - {<<: *cluster, metadata: {name: going, namespace: lab, labels: *on, finalizers: [a], deletionTimestamp: 2025-12-31T23:00:00Z}}
  - {<<: *hosted, metadata: {name: eu.west, namespace: clusters, labels: *on}}
  - &fleet {<<: *ns, metadata: {name: fleet}}
  - &lab {<<: *ns, metadata: {name: lab}}
  - &control {<<: *ns, metadata: {name: clusters-eu-west}}
  - &other {<<: *ns, metadata: {name: clusters-eu}}
steps:
  - delete: *fleet
    expect:
      - {rule: holds-protected, level: deny, says: [would destroy Cluster fleet/prod, kubectl label cluster.cluster.x-k8s.io prod -n fleet]}
  - delete: *lab
  - delete: *control
    expect: [{rule: holds-protected, level: deny, says: the control plane of HostedCluster clusters/eu.west}]
  - delete: *other
