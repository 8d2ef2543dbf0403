title: Orphaning a VPC endpoint after five seconds warns, as in hypershift#9718
policy: finalizer-guard
define:
  - &it {apiVersion: hypershift.openshift.io/v1beta1, kind: AWSEndpointService, metadata: {name: private-router}}
cluster:
  - <<: *it
    metadata:
      name: private-router
      finalizers: [hypershift.openshift.io/control-plane-operator-finalizer]
      deletionTimestamp: 2025-12-31T23:59:55Z
    status: {endpointID: vpce-0123}
steps:
  - patch: {<<: *it, metadata: {name: private-router, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    dryRun: true
    expect:
      - {rule: endpoint-orphaned-early, level: warn, says: ["9m 55s"]}
  - patch: {<<: *it, metadata: {name: private-router, finalizers: null}}
    user: system:serviceaccount:default:control-plane-operator
