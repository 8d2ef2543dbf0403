# A made-up dump of workloads and budgets, cut down to the fields that matter.
apiVersion: v1
kind: List
items:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: etcd, namespace: clusters-demo}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: etcd}
      template:
        metadata:
          labels: {app: etcd}
    status: {replicas: 3, readyReplicas: 2}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: etcd, namespace: clusters-demo}
    spec:
      maxUnavailable: 1
      unhealthyPodEvictionPolicy: AlwaysAllow
      selector:
        matchLabels: {app: etcd}
    status:
      expectedPods: 3
      currentHealthy: 2
      desiredHealthy: 2
      disruptionsAllowed: 0
