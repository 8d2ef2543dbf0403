title: HyperShift runs the PowerVS provider twice, with no owner and no budget
policy: ha-pdb
define:
  - &deployment {apiVersion: apps/v1, kind: Deployment}
steps:
  - create:
      <<: *deployment
      metadata: {name: capi-provider, namespace: clusters-demo}
      spec: {replicas: 2, template: {metadata: {labels: {app: capi-provider}}}}
    user: system:serviceaccount:hypershift:operator
    expect: [{rule: missing-budget, level: warn}]
