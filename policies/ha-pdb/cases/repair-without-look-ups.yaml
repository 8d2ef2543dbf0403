title: A repair passes even where a failed look-up denies
policy: ha-pdb
settings: {onLookupError: deny}
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
cluster:
  - {<<: *Deployment, spec: {<<: *pods, replicas: 2}}
  - {<<: *Budget, spec: {<<: *covers, maxUnavailable: 0}}
steps:
  - patch: {<<: *Budget, spec: {maxUnavailable: 1}}
    lookups: &broken {fail: not-granted}
    expect: [{rule: lookup-failed, level: warn}]
  - patch: {<<: *Deployment, spec: {replicas: 0}}
    lookups: *broken
    expect: [{rule: lookup-failed, level: warn}]
  - patch: {<<: *Deployment, spec: {replicas: 2}}
    lookups: *broken
    expect: [{rule: lookup-failed, level: deny}]
