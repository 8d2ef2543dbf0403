title: A near miss is one wrong label, and never a budget that serves another workload
policy: ha-pdb
cluster:
  - &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: guard}
    spec: {minAvailable: 1, selector: {matchLabels: {app: wbe}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: cart, namespace: shop}
    spec: {replicas: 2, template: {metadata: {labels: {app: cart, team: a}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: cart, namespace: shop}
    spec:
      minAvailable: 1
      selector: {matchLabels: {app: cart, team: a}}
      unhealthyPodEvictionPolicy: AlwaysAllow
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: queue, namespace: shop}
    spec: {replicas: 2, template: {metadata: {labels: {app: queue, team: a}}}}
steps:
  - check: {}
    expect:
      - {rule: missing-budget, level: deny, name: web, says: "Budget guard needs app=wbe, but the pods have app=web"}
      - {rule: missing-budget, level: deny, name: queue, says: "no PodDisruptionBudget, so drains can stop it. Add"}
  - audit: *web
    expect: [{rule: missing-budget, level: deny, says: "needs app=wbe"}]
