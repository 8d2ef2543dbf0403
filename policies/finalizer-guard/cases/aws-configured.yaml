title: With its controller named, a person may not release an AWSMachine
policy: finalizer-guard
settings:
  controllers: {aws: ["system:serviceaccount:*:capi-provider"]}
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [awsmachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: InstanceReady, status: "False", reason: Deleted}]}
steps:
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: early-removal, level: deny, says: ["EC2"]}
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    dryRun: true
    expect:
      - {rule: orphaned-resources, level: warn}
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: system:serviceaccount:clusters-demo:capi-provider
