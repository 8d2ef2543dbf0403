title: A budget that an install writes after its workload is as good as missing
policy: ha-pdb
cluster:
  - &shop
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: shop}
    spec: {replicas: 2, template: &pods {metadata: {labels: {app: shop}}}}
  - &budget
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: shop}
    spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: shop}}}
steps:
  - patch: {<<: *budget, metadata: {name: shop, annotations: {argocd.argoproj.io/sync-wave: "1"}}}
  - check: {}
    expect: &late [{rule: missing-budget, level: deny, says: installed before PodDisruptionBudget shop}]
  - patch: {<<: *shop, metadata: {name: shop, annotations: {argocd.argoproj.io/sync-wave: "1"}}}
  - check: {}
  - patch: {<<: *budget, metadata: {name: shop, annotations: {helm.sh/hook: post-install}}}
  - {check: {}, expect: *late}
  # A workload that is in a cluster has got past admission.
  - patch: {<<: *shop, metadata: {name: shop, uid: "1"}}
  - check: {}
