title: HyperShift's placeholder Deployments have no budget, and need none to work
policy: ha-pdb
define:
  - &deployment {apiVersion: apps/v1, kind: Deployment}
steps:
  - create:
      <<: *deployment
      metadata: {name: placeholder-small-0, namespace: hypershift-request-serving-node-placeholders}
      spec: {replicas: 2, template: {metadata: {labels: {app: placeholder-small-0}}}}
    user: system:serviceaccount:hypershift:operator
    fieldManager: PlaceholderScheduler
    expect: [{rule: missing-budget, level: warn}]
  - create:
      <<: *deployment
      metadata: {name: clusters-demo, namespace: hypershift-request-serving-node-placeholders}
      spec: {replicas: 2, template: {metadata: {labels: {app: clusters-demo}}}}
    user: system:serviceaccount:hypershift:operator
    expect: [{rule: missing-budget, level: warn}]
