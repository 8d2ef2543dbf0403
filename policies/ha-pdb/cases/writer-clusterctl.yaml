title: clusterctl init writes Azure Service Operator before its budget
policy: ha-pdb
define:
  - &deployment {apiVersion: apps/v1, kind: Deployment}
steps:
  - create:
      <<: *deployment
      metadata: {name: azureserviceoperator-controller-manager, namespace: capz-system, managedFields: [{manager: clusterctl, operation: Update, time: 2026-01-01T00:00:00Z}]}
      spec: {replicas: 2, template: {metadata: {labels: {app: azureserviceoperator-controller-manager}}}}
    expect: [{rule: missing-budget, level: warn}]
