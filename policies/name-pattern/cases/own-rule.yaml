title: A team's own rule holds Clusters to a naming convention
policy: name-pattern
settings:
  rules:
    - id: stage-prefix
      kinds: [cluster.x-k8s.io/Cluster]
      pattern: "^(dev|prod)-[a-z0-9-]+$"
      maxLength: 27
define:
  - &Cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &MachineDeployment {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
steps:
  - create: {<<: *Cluster, metadata: {name: prod-abcdefghijabcdefghijab}}
  - create: {<<: *Cluster, metadata: {name: prod-abcdefghijabcdefghijabc}}
    expect:
      - rule: stage-prefix
        level: deny
        says:
          - "1 over the limit of 27"
          - 'Name it "prod-abcdefghijabcdefghijab"'
  - create: {<<: *Cluster, metadata: {name: test-payments}}
    expect: [{rule: stage-prefix, level: deny, says: "does not match ^(dev|prod)-"}]
  - create: {<<: *MachineDeployment, metadata: {name: test-payments}}
