title: The instance groups leave a Cluster's name 39 characters in us-central1, and 27 in Montreal
policy: name-pattern
define:
  - &GCPCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPCluster}
steps:
  - create:
      <<: *GCPCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghi, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghi}}
      spec: {region: us-central1}
  - create:
      <<: *GCPCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghij, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghij}}
      spec: {region: us-central1}
    expect: [{rule: gcp-instance-group-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *GCPCluster
      metadata: {name: abcdefghijabcdefghijabcdefg, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefg}}
      spec: {region: northamerica-northeast1}
  - create:
      <<: *GCPCluster
      metadata: {name: abcdefghijabcdefghijabcdefgh, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefgh}}
      spec: {region: northamerica-northeast1}
    expect: [{rule: gcp-instance-group-name, level: deny, says: "1 over the limit"}]
