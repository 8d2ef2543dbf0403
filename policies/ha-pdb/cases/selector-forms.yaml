title: Every form of selector matches as in Kubernetes
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: guard}
    spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - check: {}
    expect: [{rule: missing-budget, level: deny}, {rule: selects-nothing, level: warn}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: guard}
      spec:
        maxUnavailable: 1
        selector: {matchExpressions: [{key: app, operator: In, values: [cart, web]}]}
        unhealthyPodEvictionPolicy: AlwaysAllow
  - check: {}
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: guard}
      spec:
        maxUnavailable: 1
        selector: {matchExpressions: [{key: app, operator: In, values: [cart]}]}
        unhealthyPodEvictionPolicy: AlwaysAllow
    expect: [{rule: missing-budget, level: warn}]
  - check: {}
    expect: [{rule: missing-budget, level: deny}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: guard}
      spec:
        maxUnavailable: 1
        selector: {matchExpressions: [{key: tier, operator: NotIn, values: [db]}]}
        unhealthyPodEvictionPolicy: AlwaysAllow
  - check: {}
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: guard}
      spec:
        maxUnavailable: 1
        selector: {matchExpressions: [{key: app, operator: NotIn, values: [web]}]}
        unhealthyPodEvictionPolicy: AlwaysAllow
    expect: [{rule: missing-budget, level: warn}]
  - check: {}
    expect: [{rule: missing-budget, level: deny}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: guard}
      spec:
        maxUnavailable: 1
        selector: {matchExpressions: [{key: app, operator: Exists}]}
        unhealthyPodEvictionPolicy: AlwaysAllow
  - check: {}
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: guard}
      spec:
        maxUnavailable: 1
        selector: {matchExpressions: [{key: tier, operator: Exists}]}
        unhealthyPodEvictionPolicy: AlwaysAllow
    expect: [{rule: missing-budget, level: warn}]
  - check: {}
    expect: [{rule: missing-budget, level: deny}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: guard}
      spec:
        maxUnavailable: 1
        selector: {matchExpressions: [{key: tier, operator: DoesNotExist}]}
        unhealthyPodEvictionPolicy: AlwaysAllow
  - check: {}
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: guard}
      spec:
        maxUnavailable: 1
        selector: {matchExpressions: [{key: app, operator: Exists}, {key: app, operator: DoesNotExist}]}
        unhealthyPodEvictionPolicy: AlwaysAllow
    expect: [{rule: missing-budget, level: warn}]
  - check: {}
    expect: [{rule: missing-budget, level: deny}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: guard}
      spec:
        maxUnavailable: 1
        selector: {matchExpressions: [{key: app, operator: NotIn, values: [not a label]}]}
        unhealthyPodEvictionPolicy: AlwaysAllow
    expect: [{rule: selects-nothing, level: warn, says: can match no pod}]
  - check: {}
    expect: [{rule: missing-budget, level: deny}, {rule: selects-nothing, level: warn}]
