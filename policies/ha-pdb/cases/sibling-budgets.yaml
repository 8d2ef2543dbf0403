title: A sibling's budget is offered with doubt, and moving under it takes one look-up
policy: ha-pdb
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
cluster:
  - {<<: *Deployment, spec: {<<: *pods, replicas: 2}}
  - {<<: *Budget, spec: {<<: *covers, maxUnavailable: 1}}
  - <<: *Budget
    metadata: {name: api}
    spec: {<<: *covers, maxUnavailable: 1, selector: {matchLabels: {app: shop, component: api}}}
steps:
  - patch: {<<: *Deployment, spec: {template: {metadata: {labels: {app: shop, component: worker}}}}}
    expect: [{rule: missing-budget, level: deny}]
  - create:
      <<: *Deployment
      metadata: {name: worker}
      spec: {replicas: 2, template: {metadata: {labels: {app: shop, component: worker}}}}
    expect: [{rule: missing-budget, level: deny, says: if the budget is for these pods}]
  - patch: {<<: *Deployment, spec: {template: {metadata: {labels: {app: shop, component: api}}}}}
    lookups: {atMost: 1}
