title: A controller's write of an object that it owns calls no webhook
policy: ha-pdb
tags: [no-webhook]
define:
  - &owned [{apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, name: demo, controller: true}]
  - &pods {replicas: 2, template: {metadata: {labels: {app: api}}}}
  - &operator system:serviceaccount:clusters-demo:control-plane-operator
steps:
  - create:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: api, ownerReferences: *owned}
      spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: api}}}
    user: *operator
  - create: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, ownerReferences: *owned}, spec: *pods}
    user: *operator
  - create: {apiVersion: apps/v1, kind: Deployment, metadata: {name: cluster-api, labels: {hypershift.openshift.io/managed-by: hypershift-operator}}, spec: *pods}
    user: system:serviceaccount:hypershift:operator
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: api}}
    user: *operator
