title: A Rollout's pods have a hash, and one with workloadRef has no pods of its own
policy: ha-pdb
settings: {workloadKinds: [{apiVersion: argoproj.io/v1alpha1, kind: Rollout}]}
define:
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
cluster:
  - <<: *Budget
    spec: {<<: *covers, maxUnavailable: 1, selector: {matchExpressions: [{key: rollouts-pod-template-hash, operator: Exists}]}}
steps:
  - create: &Rollout {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: web}, spec: {<<: *pods, replicas: 2}}
  - create:
      <<: *Rollout
      metadata: {name: web, namespace: bare}
      spec: {replicas: 2, workloadRef: {name: web}, template: {metadata: {}, spec: {containers: []}}}
