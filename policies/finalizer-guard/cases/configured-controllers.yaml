title: Once a controller is named, other ServiceAccounts count as people
policy: finalizer-guard
settings:
  controllers: {azure: [system:serviceaccount:infra:azure]}
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleting}]}
  - <<: *it
    metadata:
      name: gone
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleted}]}
steps:
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: system:serviceaccount:tools:janitor
    expect:
      - {rule: early-removal, level: deny}
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: system:serviceaccount:capz-system:capz-manager
    expect:
      - {rule: early-removal, level: deny}
  - patch: {<<: *it, metadata: {name: gone, finalizers: null}}
    user: system:serviceaccount:tools:janitor
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: system:serviceaccount:infra:azure
