title: Workloads that share a budget share one pool
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: cart}
    spec: {replicas: 2, template: {metadata: {labels: {team: a}}}}
  - &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 2, template: {metadata: {labels: {team: a}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: team}
    spec: {minAvailable: 2, selector: {matchLabels: {team: a}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - check: {}
    expect:
      - {rule: budget-too-loose, level: deny, name: cart, says: "2 evictions among 4 pods"}
      - {rule: budget-too-loose, level: deny, name: web}
  - audit: *web
    expect: [{rule: budget-too-loose, level: deny}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: team}
      spec: {minAvailable: 3, selector: {matchLabels: {team: a}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - check: {}
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: feed}
      spec: {replicas: 2, template: {metadata: {labels: {team: a}}}}
    expect:
      - {rule: budget-too-loose, level: warn, says: Deployment feed}
      - {rule: budget-too-loose, level: warn, says: Deployment web}
      - {rule: budget-too-loose, level: warn, says: Deployment cart}
  - delete: {apiVersion: apps/v1, kind: Deployment, metadata: {name: feed}}
  # Leaving the pool blocks what stays in it.
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
    expect:
      - {rule: missing-budget, level: deny}
      - {rule: blocks-drain, level: warn}
  - scale:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 1}
    expect: [{rule: blocks-drain, level: warn}]
