title: An operator creates a highly available hosted control plane
policy: ha-pdb
steps:
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata:
        name: etcd
        ownerReferences: [{apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, name: demo, controller: true}]
      spec: {maxUnavailable: 1, selector: {matchLabels: {app: etcd}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - apply:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata:
        name: etcd
        ownerReferences: [{apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, name: demo, controller: true}]
      spec: {replicas: 3, template: {metadata: {labels: {app: etcd}}}}
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata:
        name: kube-apiserver
        ownerReferences: [{apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, name: demo, controller: true}]
      spec:
        maxUnavailable: 1
        selector: {matchLabels: {app: kube-apiserver}}
        unhealthyPodEvictionPolicy: AlwaysAllow
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: kube-apiserver
        ownerReferences: [{apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, name: demo, controller: true}]
      spec: {replicas: 3, template: {metadata: {labels: {app: kube-apiserver}}}}
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: kube-scheduler
        ownerReferences: [{apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, name: demo, controller: true}]
      spec: {replicas: 2, template: {metadata: {labels: {app: kube-scheduler}}}}
    lookups: {atMost: 1}
  # A single-replica component is pinned on purpose.
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata:
        name: router
        ownerReferences: [{apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, name: demo, controller: true}]
      spec: {minAvailable: 1, selector: {matchLabels: {app: router}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: router
        ownerReferences: [{apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, name: demo, controller: true}]
      spec: {replicas: 1, template: {metadata: {labels: {app: router}}}}
    expect: [{rule: pins-single-replica, level: warn}]
  - check: {}
    expect:
      - {rule: pins-single-replica, level: warn, name: router}
