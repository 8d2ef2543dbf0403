title: onLookupError deny spares a scale, a Job, a DELETE and an update that changes no pod
policy: ha-pdb
settings:
  onLookupError: deny
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: cart}
      spec: {replicas: 3, template: {metadata: {labels: {app: cart}}}}
    lookups: {fail: not-granted}
    expect: [{rule: lookup-failed, level: deny}]
  - scale:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 3}
    lookups: {fail: not-granted}
    expect: [{rule: lookup-failed, level: warn}]
  - apply:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: once}
      spec: {template: {metadata: {labels: {team: a}}}}
    lookups: {fail: not-granted}
    expect: [{rule: lookup-failed, level: warn}]
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {paused: true}
    lookups: {fail: not-granted}
    expect: [{rule: lookup-failed, level: warn}]
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
    lookups: {fail: not-granted}
    expect: [{rule: lookup-failed, level: warn}]
