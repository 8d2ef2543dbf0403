title: Where nobody could get past finalizer-stripped, it only warns
policy: finalizer-guard
settings:
  allowWaivers: false
  exempt: [{rules: [early-removal], groups: [oncall]}]
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPMachine}
cluster:
  - {<<: *it, metadata: {name: a, deletionTimestamp: 2025-12-31T23:00:00Z, finalizers: [gcpmachine.infrastructure.cluster.x-k8s.io]}}
steps:
  - patch: {<<: *it, metadata: {name: a, finalizers: null}}
    expect: [{rule: finalizer-stripped, level: warn}]
