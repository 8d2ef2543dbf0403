title: With the operator named, a person may not release a NodePool
policy: finalizer-guard
settings:
  controllers: {hypershift: [system:serviceaccount:hypershift:operator]}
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
    expect:
      - {rule: early-removal, level: deny}
  - patch: {<<: *it, metadata: {name: workers, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
