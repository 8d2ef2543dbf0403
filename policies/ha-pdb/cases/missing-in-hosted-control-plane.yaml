title: HyperShift decides which components of a hosted control plane get a budget
policy: ha-pdb
settings: {levels: {missing-budget: deny}}
steps:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: kube-scheduler
        ownerReferences: [{apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, name: east, controller: true}]
      spec: {replicas: 2, template: {metadata: {labels: {app: kube-scheduler}}}}
  # HyperShift's operator gives its components the label, and no owner.
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: cluster-api
        labels: {hypershift.openshift.io/managed-by: control-plane-operator}
      spec: {replicas: 2, template: {metadata: {labels: {app: cluster-api}}}}
  - check: {}
  - audit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: kube-scheduler}}
  - audit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: cluster-api}}
