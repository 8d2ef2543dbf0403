title: An upgrade and a change of size touch no name
policy: name-pattern
tags: [no-webhook]
define:
  - &workers {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, metadata: {name: workers}}
cluster:
  - <<: *workers
    spec: {clusterName: demo, replicas: 2, template: {spec: {infrastructureRef: {kind: AzureMachineTemplate, name: a}}}}
steps:
  - patch: {<<: *workers, spec: {replicas: 3}}
  - patch: {<<: *workers, spec: {template: {spec: {version: v1.34.0, infrastructureRef: {name: b}}}}}
  - patch: {<<: *workers, metadata: {name: workers, annotations: {revision: "2"}}}
