title: A budget is needed from two replicas, however the workload gets there
policy: ha-pdb
steps:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 0, template: {metadata: {labels: {app: web}}}}
    lookups: {atMost: 0}
  - apply: &web
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 1, template: {metadata: {labels: {app: web}}}}
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
    expect: [{rule: missing-budget, level: deny}]
  - apply:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: db}
      spec: {replicas: 2, template: {metadata: {labels: {app: db}}}}
    expect: [{rule: missing-budget, level: deny, says: StatefulSet db}]
  - scale:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 2}
    expect: [{rule: missing-budget, level: warn}]
  # It was already unprotected.
  - apply: &web-2
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 3, template: {metadata: {labels: {app: web}}}}
    expect: [{rule: missing-budget, level: warn}]
  - audit: *web-2
    expect: [{rule: missing-budget, level: deny}]
  - apply: *web
  - check: {}
