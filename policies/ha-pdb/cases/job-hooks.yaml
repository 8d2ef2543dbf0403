title: A Job that is cleaned up, or that an install never runs, zeroes no budget
policy: ha-pdb
define:
  - &job {apiVersion: batch/v1, kind: Job, metadata: {name: migrate}}
  - &blocked [{rule: blocks-drain, level: deny, says: Job migrate}]
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: shop}
    spec: {replicas: 2, template: &pods {metadata: {labels: {app: shop}}}}
  - &budget
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: shop}
    spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: shop}}}
steps:
  - apply: {<<: *job, metadata: {name: migrate, annotations: {helm.sh/hook: pre-upgrade, helm.sh/hook-delete-policy: "before-hook-creation, hook-succeeded"}}, spec: {template: *pods}}
  - check: {}
  - audit: *budget
  - delete: *job
  - apply: {<<: *job, metadata: {name: migrate, annotations: {argocd.argoproj.io/hook: PostSync, argocd.argoproj.io/hook-delete-policy: HookSucceeded}}, spec: {template: *pods}}
  - check: {}
  - audit: *budget
  - delete: *job
  - apply: {<<: *job, metadata: {name: migrate, annotations: {helm.sh/hook: "test,pre-delete"}}, spec: {template: *pods}}
  - check: {}
  - audit: *budget
  - delete: *job
  - apply: {<<: *job, metadata: {name: migrate, annotations: {}}, spec: {template: *pods, ttlSecondsAfterFinished: 3600}}
  - check: {}
  - audit: *budget
  - delete: *job
  # These all stay.
  - apply: {<<: *job, metadata: {name: migrate, annotations: {}}, spec: {template: *pods, ttlSecondsAfterFinished: 3601}}
    expect: [{rule: blocks-drain, level: warn}]
  - {check: {}, expect: *blocked}
  - {audit: *budget, expect: *blocked}
  - delete: *job
  - apply: {<<: *job, metadata: {name: migrate, annotations: {helm.sh/hook: "test,post-install"}}, spec: {template: *pods}}
    expect: [{rule: blocks-drain, level: warn}]
  - {check: {}, expect: *blocked}
  - {audit: *budget, expect: *blocked}
  - delete: *job
  - apply: {<<: *job, metadata: {name: migrate, annotations: {helm.sh/hook-delete-policy: hook-succeeded}}, spec: {template: *pods}}
    expect: [{rule: blocks-drain, level: warn}]
  - {check: {}, expect: *blocked}
  - {audit: *budget, expect: *blocked}
  - delete: *job
  - apply: {<<: *job, metadata: {name: migrate, annotations: {helm.sh/hook: pre-upgrade, helm.sh/hook-delete-policy: hook-succeeded}}, spec: {template: *pods}, status: {conditions: [{type: Failed, status: "True"}]}}
  - {check: {}, expect: *blocked}
  - {audit: *budget, expect: *blocked}
  - delete: *job
