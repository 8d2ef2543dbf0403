title: Open Cluster Management's operator installs its agent
policy: ha-pdb
define:
  - &deployment {apiVersion: apps/v1, kind: Deployment}
steps:
  - create:
      <<: *deployment
      metadata: {name: klusterlet-agent, namespace: open-cluster-management-agent}
      spec: {replicas: 3, template: {metadata: {labels: {app: klusterlet-agent}}}}
    user: system:serviceaccount:open-cluster-management:klusterlet
    expect: [{rule: missing-budget, level: warn}]
