title: HyperShift's shared router comes before the budget that it owns
policy: ha-pdb
define:
  - &deployment {apiVersion: apps/v1, kind: Deployment}
steps:
  - create:
      <<: *deployment
      metadata: {name: router, namespace: hypershift-sharedingress}
      spec: {replicas: 2, template: {metadata: {labels: {app: router}}}}
    user: system:serviceaccount:hypershift:operator
    expect: [{rule: missing-budget, level: warn}]
  - create:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata:
        name: router
        namespace: hypershift-sharedingress
        ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: router}]
      spec: {minAvailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: router}}}
    user: system:serviceaccount:hypershift:operator
  - check: {}
