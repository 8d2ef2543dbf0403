title: A further kind that the cluster lacks has no objects, and a built-in one must be there
policy: ha-pdb
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
steps:
  - create: {<<: *Deployment, spec: {<<: *pods, replicas: 2}}
    lookups: {fail: unknown-kind}
    expect: [{rule: lookup-failed, level: warn}]
