title: An unknown ServiceAccount may be the controller, so it only warns
policy: finalizer-guard
settings:
  controllers: {aws: [system:serviceaccount:capa:capa]}
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "False", reason: Deleting}]}
steps:
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: system:serviceaccount:tools:janitor
    expect:
      - {rule: unverified-remover, level: warn, says: ["controllers.azure"]}
