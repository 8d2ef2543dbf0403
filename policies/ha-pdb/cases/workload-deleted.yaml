title: A workload that is going is not checked
policy: ha-pdb
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
cluster:
  - {<<: *Deployment, metadata: {name: web, finalizers: [example.com/hold]}, spec: {<<: *pods, replicas: 2, selector: {matchLabels: {app: web}}}}
steps:
  - delete: *Deployment
    lookups: {atMost: 0}
  - check: {}
