title: A gate in the settings replaces the preset for the same finalizer
policy: finalizer-guard
settings:
  resources:
    - kind: infrastructure.cluster.x-k8s.io/AzureMachine
      gates:
        - id: on-call-only
          finalizer: azuremachine.infrastructure.cluster.x-k8s.io
          alternatives:
            - controller: azure
            - groups: on-call
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "True"}]}
steps:
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: on-call-only, level: deny}
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: alice@example.com
    groups: [on-call]
