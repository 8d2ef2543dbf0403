title: A budget selects by the pods' labels, not by the workload's selector
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: cart}
    spec:
      replicas: 2
      selector: {matchLabels: {app: cart}}
      template: {metadata: {labels: {app: cart, tier: web}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: tier}
    spec: {minAvailable: 2, selector: {matchLabels: {tier: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - check: {}
    expect: [{rule: blocks-drain, level: deny}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: tier}
      spec: {minAvailable: 1, selector: {matchLabels: {tier: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - check: {}
