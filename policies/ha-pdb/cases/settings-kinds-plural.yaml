title: A further kind's /scale is found under its English plural
policy: ha-pdb
settings: {workloadKinds: [{apiVersion: example.test/v1, kind: Proxy}]}
cluster:
  - &edge
    apiVersion: example.test/v1
    kind: Proxy
    metadata: {name: edge}
    spec: {replicas: 1, template: {metadata: {labels: {app: edge}}}}
steps:
  - scale: {<<: *edge, spec: {replicas: 2}}
    expect: [{rule: missing-budget, level: warn}]
