title: On an AWSMachine a person is denied, and HyperShift's operator warned
policy: finalizer-guard
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [awsmachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:59:59Z
    status: {conditions: [{type: InstanceReady, status: "True"}]}
steps:
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: alice@example.com
    dryRun: true
    expect:
      - {rule: early-removal, level: deny, says: ["EC2 instance", "kubectl annotate awsmachine"]}
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: system:serviceaccount:hypershift:operator
    dryRun: true
    expect:
      - {rule: orphaned-resources, level: warn, says: ["EC2"]}
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: system:serviceaccount:capa-system:capa-controller-manager
