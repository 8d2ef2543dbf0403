title: A DaemonSet is warned of a budget that blocked before it came
policy: ha-pdb
settings: {levels: {blocks-drain: deny}}
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
cluster:
  - {<<: *Budget, spec: *covers}
steps:
  - create: {<<: *Deployment, kind: DaemonSet, spec: *pods}
    expect: [{rule: blocks-drain, level: warn, says: Keep the pods of DaemonSet web out}]
