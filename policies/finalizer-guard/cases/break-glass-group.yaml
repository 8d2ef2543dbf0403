title: With waivers off, an exempt group is the way out
policy: finalizer-guard
settings:
  allowWaivers: false
  exempt:
    - groups: [on-call]
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
      annotations: {fleetwarden/waive: finalizer-guard}
    status: {conditions: [{type: VMRunning, status: "True"}]}
steps:
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: early-removal, level: deny, says: ["exempt"]}
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: alice@example.com
    groups: [on-call]
