title: Only the operator may release a NodePool
policy: finalizer-guard
define:
  - &it {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: workers}}
cluster:
  - <<: *it
    metadata:
      name: workers
      finalizers: [hypershift.openshift.io/finalizer]
      deletionTimestamp: 2025-12-31T23:45:00Z
steps:
  - patch: {<<: *it, metadata: {name: workers, finalizers: null}}
    user: alice@example.com
    dryRun: true
    expect:
      - {rule: early-removal, level: deny, says: ["kubectl annotate nodepool"]}
  - patch: {<<: *it, metadata: {name: workers, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
