title: hypershift destroy cluster --force shows itself on the HostedCluster, and needs the break-glass on the rest
policy: finalizer-guard
define:
  - &deleting {deletionTimestamp: 2025-12-31T23:50:00Z}
  - &hosted {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster}
  - &machine {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine}
cluster:
  - {<<: *machine, metadata: {<<: *deleting, name: worker, finalizers: [machine.cluster.x-k8s.io]}}
  - <<: *hosted
    metadata: {<<: *deleting, name: demo, finalizers: [hypershift.openshift.io/finalizer, openshift.io/destroy-cluster]}
steps:
  - patch: &strip {<<: *machine, metadata: {name: worker, finalizers: null}}
    expect: [{rule: early-removal, level: deny, says: kubectl annotate machine.cluster.x-k8s.io worker}]
  - patch: {<<: *machine, metadata: {name: worker, annotations: {fleetwarden/waive: finalizer-guard}}}
  - patch: *strip
    expect: [{rule: early-removal, level: warn}]
  # A person who tires of a destroy that hangs.
  - patch: {<<: *hosted, metadata: {name: demo, finalizers: null}}
    expect: [{rule: early-removal, level: deny}]
  - patch: &forced {<<: *hosted, metadata: {name: demo, finalizers: [openshift.io/destroy-cluster]}}
    fieldManager: kubectl-edit
    expect: [{rule: early-removal, level: deny}]
  - patch: *forced
    expect: [{rule: forced-destroy, level: warn}]
  - patch: {<<: *hosted, metadata: {name: demo, finalizers: null}}
