title: Removing a finalizer before deletion starts warns
policy: finalizer-guard
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
    status: {conditions: [{type: VMRunning, status: "True"}]}
steps:
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: system:serviceaccount:tools:janitor
    dryRun: true
    expect:
      - {rule: removed-before-deletion, level: warn}
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: removed-before-deletion, level: warn}
