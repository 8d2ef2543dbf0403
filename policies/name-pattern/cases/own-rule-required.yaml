title: A required label must be there, and an object that never had it stays free to change
policy: name-pattern
settings:
  rules:
    - id: team-label
      kinds: [cluster.x-k8s.io/Cluster]
      field: metadata.labels.team
      required: true
      maxLength: 8
    - {id: has-network, kinds: [cluster.x-k8s.io/Cluster], field: spec.clusterNetwork, required: true}
define:
  - &it {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: new}, spec: {clusterNetwork: {apiServerPort: 6443}}}
cluster:
  - {<<: *it, metadata: {name: old}}
steps:
  - create: *it
    expect: &missing
      - rule: team-label
        level: deny
        says: ["metadata.labels.team is required, and is not set.", Set metadata.labels.team.]
  - create: {<<: *it, metadata: {name: new, labels: {team: ""}}}
    expect: *missing
  - create: {<<: *it, metadata: {name: new, labels: {team: payments}}}
  - patch: {<<: *it, metadata: {name: new, labels: {team: null}}}
    expect: *missing
  - patch: {<<: *it, metadata: {name: old, labels: {stage: dev}}}
  - patch: {<<: *it, metadata: {name: old, labels: {team: far-too-long}}}
    expect: [{rule: team-label, level: deny, says: over the limit of 8}]
  - audit: {<<: *it, metadata: {name: old}}
    expect: *missing
  - create: {<<: *it, metadata: {name: bare, labels: {team: a}}, spec: {}}
    expect: [{rule: has-network, level: deny}]
