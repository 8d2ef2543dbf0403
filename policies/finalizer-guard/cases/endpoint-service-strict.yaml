title: The ten-minute wait for a VPC endpoint can be enforced
policy: finalizer-guard
settings:
  levels: {endpoint-orphaned-early: deny}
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
    expect:
      - {rule: endpoint-orphaned-early, level: deny, says: ["9m 55s", "kubectl annotate"]}
  - patch: {<<: *it, metadata: {name: private-router, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    now: 2026-01-01T00:09:55Z
    expect:
      - {rule: orphaned-resources, level: warn, says: ["VPC endpoint"]}
