title: Only the operator may release a HostedCluster, with a warning if cloud resources remain
policy: finalizer-guard
define:
  - &it {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {name: demo}}
cluster:
  - <<: *it
    metadata:
      name: timed-out
      finalizers: [hypershift.openshift.io/finalizer]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: CloudResourcesDestroyed, status: "False", reason: CloudResourcesDeletionTimedOut}]}
  - <<: *it
    metadata:
      name: clean
      finalizers: [hypershift.openshift.io/finalizer]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: CloudResourcesDestroyed, status: "True", reason: CloudResourcesDestroyed}]}
  - <<: *it
    metadata:
      name: unknown
      finalizers: [hypershift.openshift.io/finalizer]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: CloudResourcesDestroyed, status: "Unknown", reason: StatusUnknown}]}
steps:
  - patch: {<<: *it, metadata: {name: timed-out, finalizers: null}}
    user: alice@example.com
    dryRun: true
    expect:
      - {rule: early-removal, level: deny}
  - patch: {<<: *it, metadata: {name: timed-out, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    expect:
      - {rule: orphaned-resources, level: warn, says: ["CloudResourcesDeletionTimedOut"]}
  - patch: {<<: *it, metadata: {name: clean, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
  - patch: {<<: *it, metadata: {name: unknown, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
