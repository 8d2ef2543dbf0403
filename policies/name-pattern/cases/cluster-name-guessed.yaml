title: A guess at the Cluster's name only warns, and a name that is certain is denied
policy: name-pattern
define:
  - &infra {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPCluster}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
cluster:
  - {<<: *cluster, metadata: {name: 7old}, spec: {infrastructureRef: {kind: GCPCluster, name: 7old}}}
  - {<<: *cluster, metadata: {name: 7other}, spec: {infrastructureRef: {kind: GCPCluster, name: elsewhere}}}
steps:
  - create: {<<: *infra, metadata: {name: prod.infra}}
    expect: &guessed [{rule: gcp-load-balancer-name, level: warn, says: assumed}]
  - create: {<<: *cluster, metadata: {name: prod}, spec: {infrastructureRef: {kind: GCPCluster, name: prod.infra}}}
  - create: {<<: *cluster, metadata: {name: prod.two}, spec: {infrastructureRef: {kind: GCPCluster, name: two}}}
    expect: [{rule: gcp-cluster-name, level: deny}]
  - create: {<<: *infra, metadata: {name: 7other}}
    expect: *guessed
  - create: {<<: *infra, metadata: {name: 7old}}
    expect: [{rule: gcp-load-balancer-name, level: deny}]
  - create: {<<: *infra, metadata: {name: sound}}
    lookups: {atMost: 0}
