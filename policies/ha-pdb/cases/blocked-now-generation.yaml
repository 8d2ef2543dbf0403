title: A budget's live status counts only if it is not behind its spec
policy: ha-pdb
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
cluster:
  - {<<: *Deployment, spec: {<<: *pods, replicas: 3}}
  - <<: *Budget
    metadata: {name: web, generation: 2}
    spec: {<<: *covers, maxUnavailable: 1}
    status: {observedGeneration: 1, disruptionsAllowed: 0, currentHealthy: 2, desiredHealthy: 2, expectedPods: 3}
steps:
  - check: {}
  - status: {<<: *Budget, status: {observedGeneration: 2}}
  - check: {}
    expect: [{rule: blocked-now, level: warn}]
