# A made-up dump of three nodes, cut down to the fields that matter.
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Pod
    metadata:
      name: etcd-0
      namespace: demo
      labels: {app: etcd}
      ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: etcd, controller: true}]
    spec: {nodeName: worker-1}
    status:
      phase: Running
      conditions: [{type: Ready, status: "True"}]
  - apiVersion: v1
    kind: Pod
    metadata:
      name: etcd-1
      namespace: demo
      labels: {app: etcd}
      ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: etcd, controller: true}]
    spec: {nodeName: worker-2}
    status:
      phase: Running
      conditions: [{type: Ready, status: "True"}]
  - apiVersion: v1
    kind: Pod
    metadata:
      name: etcd-2
      namespace: demo
      labels: {app: etcd}
      ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: etcd, controller: true}]
    spec: {nodeName: worker-3}
    status:
      phase: Running
      conditions: [{type: Ready, status: "False"}]
      containerStatuses: [{name: etcd, state: {waiting: {reason: CrashLoopBackOff}}}]
  - apiVersion: v1
    kind: Pod
    metadata:
      name: operator-6d4cf-b7x2k
      namespace: hypershift
      labels: {app: operator, pod-template-hash: 6d4cf}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: operator-6d4cf, controller: true}]
    spec: {nodeName: worker-3}
    status:
      phase: Running
      conditions: [{type: Ready, status: "True"}]
  - apiVersion: v1
    kind: Pod
    metadata:
      name: operator-6d4cf-q9wzt
      namespace: hypershift
      labels: {app: operator, pod-template-hash: 6d4cf}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: operator-6d4cf, controller: true}]
    spec: {nodeName: worker-3}
    status:
      phase: Running
      conditions: [{type: Ready, status: "True"}]
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: etcd, namespace: demo}
    spec:
      maxUnavailable: 1
      selector: {matchLabels: {app: etcd}}
      unhealthyPodEvictionPolicy: AlwaysAllow
    status: {disruptionsAllowed: 0, currentHealthy: 2, desiredHealthy: 2, expectedPods: 3}
