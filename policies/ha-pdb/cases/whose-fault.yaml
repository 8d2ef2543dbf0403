title: A request is told only of the faults that it touches
policy: ha-pdb
settings: {levels: {overlapping-budgets: deny}}
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
cluster:
  - {<<: *Deployment, spec: {<<: *pods, replicas: 2}}
  - {<<: *Deployment, metadata: {name: api}, spec: {replicas: 2, template: {metadata: {labels: {app: api}}}}}
  - {<<: *Budget, spec: {<<: *covers, minAvailable: 2}}
  - {<<: *Budget, metadata: {name: second}, spec: {<<: *covers, maxUnavailable: 1}}
steps:
  - create: {<<: *Budget, metadata: {name: api}, spec: {<<: *covers, selector: {matchLabels: {app: api}}, maxUnavailable: 1}}
  # web overlapped before, so the denial is for api alone. The budget that blocks is another's.
  - create: {<<: *Budget, metadata: {name: all}, spec: {<<: *covers, selector: {}, maxUnavailable: 1}}
    expect:
      - {rule: overlapping-budgets, level: deny, says: Deployment api}
      - {rule: overlapping-budgets, level: warn, says: Deployment web}
  - patch: {<<: *Deployment, spec: {paused: true}}
    lookups: {atMost: 1}
    expect: [{rule: overlapping-budgets, level: warn}]
