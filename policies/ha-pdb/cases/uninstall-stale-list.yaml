title: An uninstall goes on while the lists still hold the workload
policy: ha-pdb
settings: {levels: {budget-removed: deny, missing-budget: deny}}
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
cluster:
  - {<<: *Deployment, spec: {<<: *pods, replicas: 2}}
  - {<<: *Budget, spec: {<<: *covers, maxUnavailable: 1}}
steps:
  # A dry run leaves the Deployment in the lists, as a lagging cache does.
  - {delete: *Deployment, dryRun: true}
  - delete: *Budget
    expect: [{rule: budget-removed, level: warn}]
