title: An owner that is not marked as the controller counts too, whoever writes
policy: ha-pdb
define:
  - &deployment {apiVersion: apps/v1, kind: Deployment}
steps:
  - create:
      <<: *deployment
      metadata: {name: capi-controller-manager, namespace: capi-system, ownerReferences: [{apiVersion: operator.cluster.x-k8s.io/v1alpha2, kind: CoreProvider, name: cluster-api}]}
      spec: {replicas: 2, template: {metadata: {labels: {app: capi-controller-manager}}}}
    user: system:serviceaccount:capi-operator-system:capi-operator-manager
    fieldManager: capi-operator
    expect: [{rule: missing-budget, level: warn, says: Its owner is CoreProvider cluster-api}]
  - create:
      <<: *deployment
      metadata: {name: capi-second, namespace: capi-system, ownerReferences: [{apiVersion: operator.cluster.x-k8s.io/v1alpha2, kind: CoreProvider, name: cluster-api}]}
      spec: {replicas: 2, template: {metadata: {labels: {app: capi-second}}}}
    fieldManager: kubectl-edit
    expect: [{rule: missing-budget, level: warn, says: Its owner is CoreProvider cluster-api}]
