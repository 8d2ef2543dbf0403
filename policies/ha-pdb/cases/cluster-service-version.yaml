title: The Deployments in a ClusterServiceVersion count once, and its copies not at all
policy: ha-pdb
cluster:
  - apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata: {name: shop.v1, namespace: placeholder}
    spec:
      install:
        spec:
          deployments: [{name: web, spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}}, {name: hook, spec: {replicas: 2, template: {metadata: {labels: {app: hook}}}}}]
  - apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata: {name: shop.v1, namespace: other, labels: {olm.copiedFrom: default}}
    spec:
      install:
        spec: {deployments: [{name: web, spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}}]}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - check: {}
    expect: [{rule: missing-budget, level: deny, name: shop.v1, says: Deployment hook}]
