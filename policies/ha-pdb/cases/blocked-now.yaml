title: A dump shows the budgets that block right now
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 3, template: {metadata: {labels: {app: web}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    status: {currentHealthy: 2, desiredHealthy: 2, expectedPods: 3, disruptionsAllowed: 0}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: cart}
    spec: {replicas: 3, template: {metadata: {labels: {app: cart}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: cart}
    spec: {minAvailable: 3, selector: {matchLabels: {app: cart}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    status: {currentHealthy: 3, desiredHealthy: 3, expectedPods: 3, disruptionsAllowed: 0}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: fine}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: fine}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    status: {currentHealthy: 3, desiredHealthy: 2, expectedPods: 3, disruptionsAllowed: 1}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: empty}
    spec: {minAvailable: 1, selector: {matchLabels: {app: empty}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    status: {currentHealthy: 0, desiredHealthy: 1, expectedPods: 0, disruptionsAllowed: 0}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: bare}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: bare}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    status: {currentHealthy: 2, desiredHealthy: 0, expectedPods: 0, disruptionsAllowed: 0}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: stale, generation: 2}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: stale}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    status: {currentHealthy: 3, desiredHealthy: 3, expectedPods: 3, disruptionsAllowed: 0, observedGeneration: 1}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: failed}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: failed}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    status: {disruptionsAllowed: 0, conditions: [{reason: SyncFailed, message: its owner does not scale}]}
steps:
  - check: {}
    expect:
      - {rule: blocked-now, level: warn, name: web, says: "2 of 3 pods are healthy"}
      - {rule: blocked-now, level: warn, name: failed, says: does not scale}
      - {rule: blocked-now, level: warn, name: bare, says: no pod that has a controller}
      - {rule: blocks-drain, level: deny, name: cart}
  - audit:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
