title: A hosted cluster gets its network, although the operator makes no budget
policy: ha-pdb
define:
  - &deployment {apiVersion: apps/v1, kind: Deployment}
steps:
  - review: ../../../tests/requests/network-operator.json
    expect: [{rule: missing-budget, level: warn}]
  - create:
      <<: *deployment
      metadata: {name: multus-admission-controller, namespace: clusters-demo}
      spec: {replicas: 2, template: {metadata: {labels: {app: multus-admission-controller}}}}
    user: system:serviceaccount:clusters-demo:cluster-network-operator
    fieldManager: cluster-network-operator/operconfig
    expect: [{rule: missing-budget, level: warn}]
  - create:
      <<: *deployment
      metadata: {name: network-node-identity, namespace: clusters-demo}
      spec: {replicas: 3, template: {metadata: {labels: {app: network-node-identity}}}}
    user: system:serviceaccount:clusters-demo:cluster-network-operator
    fieldManager: cluster-network-operator/operconfig
    expect: [{rule: missing-budget, level: warn}]
