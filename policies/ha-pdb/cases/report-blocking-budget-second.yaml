title: A blocking budget is found in either order of arrival
policy: ha-pdb
cluster:
  - &cart
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: cart}
    spec: {replicas: 3, template: {metadata: {labels: {app: cart}}}}
steps:
  - apply: &cart-budget
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: cart}
      spec: {minAvailable: 3, selector: {matchLabels: {app: cart}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    expect: [{rule: blocks-drain, level: warn, says: ["minAvailable: 3", "3 pods of Deployment cart"]}]
  - check: {}
    expect: [{rule: blocks-drain, level: deny, name: cart}]
  - delete: {apiVersion: apps/v1, kind: Deployment, metadata: {name: cart}}
  - apply: *cart
    expect: [{rule: blocks-drain, level: warn}]
  - audit: *cart-budget
    expect: [{rule: blocks-drain, level: deny}]
  - audit: *cart
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: cart}
      spec: {minAvailable: 2, selector: {matchLabels: {app: cart}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - check: {}
