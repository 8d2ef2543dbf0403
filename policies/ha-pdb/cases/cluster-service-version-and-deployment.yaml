title: A Deployment that OLM made stands for its entry, which has labels of its own
policy: ha-pdb
settings: {workloadSelector: {matchLabels: {tier: core}}}
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
cluster:
  - {<<: *Deployment, spec: {<<: *pods, replicas: 1}}
  - apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata: {name: web.v1}
    spec:
      install:
        spec:
          deployments:
            - {name: web, label: {tier: core}, spec: {<<: *pods, replicas: 2}}
            # Of two entries with one name, the later counts.
            - {name: api, label: {tier: core}, spec: {<<: *pods, replicas: 1}}
            - {name: api, label: {tier: core}, spec: {<<: *pods, replicas: 2}}
            - {name: extra, spec: {<<: *pods, replicas: 2}}
steps:
  - check: {}
    expect: [{rule: missing-budget, level: deny, says: Deployment api}]
