title: A GKE cluster's default name starts with its namespace, which must then start with a letter
policy: name-pattern
define:
  - &GCPManagedControlPlane {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPManagedControlPlane}
steps:
  - create:
      <<: *GCPManagedControlPlane
      metadata: {name: fits1}
      spec: {clusterName: abcdefghijabcdefghijabcdefghijabcdefghij}
  - create:
      <<: *GCPManagedControlPlane
      metadata: {name: over1}
      spec: {clusterName: abcdefghijabcdefghijabcdefghijabcdefghija}
    expect: [{rule: gke-cluster-name, level: deny, says: "1 over the limit"}]
  - create: {<<: *GCPManagedControlPlane, metadata: {name: "7.demo"}}
  - create: {<<: *GCPManagedControlPlane, metadata: {name: demo, namespace: "7team"}}
    expect:
      - rule: gke-cluster-name
        level: deny
        says:
          - '"7team-demo"'
          - 'Set spec.clusterName to "team-demo".'
  # In a cluster, the provider has already filled in the default.
  - create:
      <<: *GCPManagedControlPlane
      metadata: {name: demo, namespace: "7team"}
      spec: {clusterName: "7team-demo"}
    expect: [{rule: gke-cluster-name, level: deny}]
  - create:
      <<: *GCPManagedControlPlane
      metadata: {name: abcdefghijabcdefghijabcdefghijabc, namespace: "7team"}
    expect: [{rule: gke-cluster-name, level: deny}]
  # From 40 characters, a hash takes its place.
  - create:
      <<: *GCPManagedControlPlane
      metadata: {name: abcdefghijabcdefghijabcdefghijabcd, namespace: "7team"}
