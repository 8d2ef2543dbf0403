title: Open Cluster Management's operator installs its hub
policy: ha-pdb
define:
  - &deployment {apiVersion: apps/v1, kind: Deployment}
steps:
  - create:
      <<: *deployment
      metadata: {name: cluster-manager-registration-controller, namespace: open-cluster-management-hub}
      spec: {replicas: 3, template: {metadata: {labels: {app: cluster-manager-registration-controller}}}}
    user: system:serviceaccount:open-cluster-management:cluster-manager
    expect: [{rule: missing-budget, level: warn}]
