title: A budget that is a hook must be there in time under both Helm and Argo CD
policy: ha-pdb
cluster:
  - &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
  - &budget
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web-pdb}
    spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: web}}}
steps:
  - patch: {<<: *budget, metadata: {name: web-pdb, annotations: {helm.sh/hook: pre-upgrade}}}
  - check: {}
    expect: &late [{rule: missing-budget, level: deny, says: installed before}]
  - patch: {<<: *budget, metadata: {name: web-pdb, annotations: {helm.sh/hook: Pre-Install}}}
  - check: {}
  # Helm runs hooks of one weight by name.
  - patch: {<<: *web, metadata: {name: web, annotations: {helm.sh/hook: pre-install}}}
  - {check: {}, expect: *late}
  - patch: {<<: *budget, metadata: {name: web-pdb, annotations: {helm.sh/hook-weight: "-1"}}}
  - check: {}
  - patch: {<<: *budget, metadata: {name: web-pdb, annotations: {helm.sh/hook-delete-policy: Hook-Succeeded}}}
  - check: {}
    expect: [{rule: missing-budget, level: deny, says: deleted at once}]
