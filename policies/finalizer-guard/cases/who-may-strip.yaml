title: Controllers, swaps, moves and the break-glass pass on a kind with no preset
policy: finalizer-guard
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: HCloudMachine}
  - &old hcloudmachine.infrastructure.cluster.x-k8s.io
  - &going {deletionTimestamp: 2025-12-31T23:00:00Z, finalizers: [*old, example.com/backup]}
cluster:
  - {<<: *it, metadata: {<<: *going, name: going}}
  - {<<: *it, metadata: {<<: *going, name: moved, annotations: {clusterctl.cluster.x-k8s.io/delete-for-move: ""}}}
  - {<<: *it, metadata: {name: live, finalizers: [*old]}}
steps:
  - patch: {<<: *it, metadata: {name: live, finalizers: [infrastructure.cluster.x-k8s.io/hcloudmachine]}}
  - patch: {<<: *it, metadata: {name: live, finalizers: null}}
    expect: [{rule: removed-before-deletion, level: warn}]
  - patch: {<<: *it, metadata: {name: moved, finalizers: null}}
    expect: [{rule: removed-for-move, level: warn}]
  - patch: {<<: *it, metadata: {name: going, finalizers: [*old]}}
  - patch: &strip {<<: *it, metadata: {name: going, finalizers: null}}
    user: system:serviceaccount:anywhere:unknown-manager
    dryRun: true
  - patch: *strip
    user: system:serviceaccount:ci:cleanup
    fieldManager: kubectl-patch
    expect: [{rule: finalizer-stripped, level: deny}]
  - patch: *strip
    user: eks:managed
    dryRun: true
  - patch: *strip
    user: system:admin
    expect: [{rule: finalizer-stripped, level: deny}]
  - patch: {<<: *it, metadata: {name: going, annotations: {fleetwarden/waive: finalizer-guard}}}
  - patch: *strip
    expect: [{rule: finalizer-stripped, level: warn}]
