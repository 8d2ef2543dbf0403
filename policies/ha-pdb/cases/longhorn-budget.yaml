title: Longhorn's budget has no owner, and still is not the user's to loosen
policy: ha-pdb
cluster:
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: instance-manager-1}
    spec:
      minAvailable: 1
      selector: {matchLabels: {longhorn.io/component: instance-manager}}
      unhealthyPodEvictionPolicy: AlwaysAllow
    status: {currentHealthy: 1, desiredHealthy: 1, expectedPods: 1, disruptionsAllowed: 0}
steps:
  - check: {}
    expect: [{rule: blocked-now, level: warn, says: Longhorn manages it}]
