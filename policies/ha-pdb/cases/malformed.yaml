title: A field that cannot be read is named, and can always be repaired
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: old}
    spec: {replicas: "2", template: {metadata: {labels: {app: old}}}}
steps:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: "3", template: {metadata: {labels: {app: web}}}}
    expect: [{rule: malformed-field, level: deny, says: spec.replicas}]
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: -1, template: {metadata: {labels: {app: web}}}}
    expect: [{rule: malformed-field, level: deny, says: from 0 to}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 101%, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    expect: [{rule: malformed-field, level: deny, says: spec.minAvailable}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: "1", selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    expect: [{rule: malformed-field, level: deny, says: percentage}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec:
        minAvailable: 1
        maxUnavailable: 1
        selector: {matchLabels: {app: web}}
        unhealthyPodEvictionPolicy: AlwaysAllow
    expect: [{rule: malformed-field, level: deny, says: together}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec:
        minAvailable: 1
        selector: {matchExpressions: [{key: app, operator: in, values: [web]}]}
        unhealthyPodEvictionPolicy: AlwaysAllow
    expect: [{rule: malformed-field, level: deny, says: ["matchExpressions[0].operator", "`In`"]}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec:
        minAvailable: 1
        selector: {matchExpressions: [{key: app, operator: In}]}
        unhealthyPodEvictionPolicy: AlwaysAllow
    expect: [{rule: malformed-field, level: deny, says: need a value}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: Always}
    expect: [{rule: malformed-field, level: deny}]
  - check: {}
    expect: [{rule: malformed-field, level: deny, name: old}]
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: old}
      spec: {paused: true}
    expect: [{rule: malformed-field, level: warn}]
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: old}
      spec: {replicas: 2, template: {metadata: {labels: {app: old}}}}
    expect: [{rule: missing-budget, level: warn}]
