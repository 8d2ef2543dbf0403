title: A Cluster on GCP starts with a letter and has no dots
policy: name-pattern
define:
  - &Cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &GCPCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPCluster}
steps:
  # Only the GCPCluster tells whether the provider will make a load balancer.
  - create:
      <<: *Cluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
      spec: {infrastructureRef: {kind: GCPCluster}}
  - create:
      <<: *GCPCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}}
      spec: {network: {hostProject: shared}}
  - create:
      <<: *GCPCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}}
      spec: {network: {hostProject: shared}}
    expect: [{rule: gcp-load-balancer-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *Cluster
      metadata: {name: "7demo"}
      spec: {infrastructureRef: {kind: GCPCluster}}
    expect: [{rule: gcp-cluster-name, level: deny, says: ['"7demo-apiserver"', 'Name it "demo"']}]
  - create:
      <<: *Cluster
      metadata: {name: "7hosted"}
      spec: {infrastructureRef: {kind: GCPCluster}, controlPlaneRef: {kind: HostedControlPlane}}
  - create:
      <<: *GCPCluster
      metadata: {name: infra, labels: {cluster.x-k8s.io/cluster-name: a.b}}
    expect:
      - rule: gcp-load-balancer-name
        level: deny
        says:
          - 'The Cluster''s name "a.b"'
          - 'Name the Cluster "a-b"'
  - create: {<<: *GCPCluster, metadata: {name: a.b, labels: {cluster.x-k8s.io/cluster-name: ab}}}
