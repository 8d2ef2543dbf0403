title: In files, an Alertmanager's and a Prometheus's pods have the labels that the operator gives them
policy: ha-pdb
define:
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: main}}
  - &one {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow}
  - &Prometheus {apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {name: main}}
cluster:
  - {apiVersion: monitoring.coreos.com/v1, kind: Alertmanager, metadata: {name: main}, spec: {replicas: 3, podMetadata: {labels: {team: a}}}}
  - {<<: *Budget, spec: {<<: *one, selector: {matchLabels: {app: alertmanager, alertmanager: main}}}}
steps:
  - check: {}
    expect: [{rule: missing-budget, level: deny, says: the pods have no label app}]
  - apply: {<<: *Budget, spec: {<<: *one, selector: {matchLabels: {team: a, app.kubernetes.io/name: alertmanager}}}}
  - check: {}
  - title: Admission knows only the kinds that the settings name
    apply: {<<: *Prometheus, spec: {replicas: 2}}
  - check: {}
    expect: [{rule: missing-budget, level: deny, kind: Prometheus}]
  - apply: {<<: *Prometheus, spec: {replicas: 2, shards: 2}}
  - title: Several shards are not checked
    check: {}
