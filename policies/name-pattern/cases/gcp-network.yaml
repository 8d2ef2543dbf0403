title: A network's name has 63 characters at most, and over 56 its router's is a warning
policy: name-pattern
define:
  - &GCPCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPCluster}
  - &GCPManagedCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPManagedCluster}
steps:
  - create:
      <<: *GCPCluster
      metadata: {name: fits1}
      spec: {network: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdef}}
  - create:
      <<: *GCPCluster
      metadata: {name: over1}
      spec: {network: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefg}}
    expect: [{rule: gcp-router-name, level: warn, says: "1 over the limit"}]
  - create:
      <<: *GCPManagedCluster
      metadata: {name: fits2}
      spec: {network: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdef}}
  - create:
      <<: *GCPManagedCluster
      metadata: {name: over2}
      spec: {network: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefg}}
    expect: [{rule: gcp-router-name, level: warn, says: "1 over the limit"}]
  - create:
      <<: *GCPCluster
      metadata: {name: fits3}
      spec: {network: {hostProject: shared, name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}}
  - create:
      <<: *GCPCluster
      metadata: {name: over3}
      spec: {network: {hostProject: shared, name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}}
    expect: [{rule: gcp-network-name, level: deny, says: "1 over the limit"}]
  - create: {<<: *GCPManagedCluster, metadata: {name: bad}, spec: {network: {name: My_Net}}}
    expect: [{rule: gcp-network-name, level: deny, says: 'to "my-net"'}]
