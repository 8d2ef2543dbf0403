# A made-up dump of a cluster that is being deleted, cut down to the fields that matter.
apiVersion: v1
kind: List
items:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata:
      name: east
      namespace: east
      deletionTimestamp: "2026-03-02T09:00:00Z"
      finalizers: [cluster.cluster.x-k8s.io]
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Machine
    metadata:
      name: worker-1
      namespace: east
      deletionTimestamp: "2026-03-02T09:00:00Z"
      finalizers: [machine.cluster.x-k8s.io]
    spec:
      clusterName: east
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureMachine, name: worker-1}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachine
    metadata:
      name: worker-1
      namespace: east
      deletionTimestamp: "2026-03-02T09:02:00Z"
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
    status:
      conditions:
        - {type: Ready, status: "False", reason: Deleting, message: 1 of 5 completed}
        - {type: VMRunning, status: "False", reason: DeletionFailed, message: the client secret has expired}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Machine
    metadata:
      name: worker-2
      namespace: east
      deletionTimestamp: "2026-03-02T09:00:00Z"
      finalizers: [machine.cluster.x-k8s.io]
    spec:
      clusterName: east
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureMachine, name: worker-2}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachine
    metadata:
      name: worker-2
      namespace: east
      deletionTimestamp: "2026-03-02T09:02:00Z"
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
    status:
      conditions:
        - {type: Ready, status: "False", reason: Deleting, message: 1 of 5 completed}
        - {type: VMRunning, status: "False", reason: DeletionFailed, message: the client secret has expired}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Machine
    metadata:
      name: worker-3
      namespace: east
      deletionTimestamp: "2026-03-02T09:00:00Z"
      finalizers: [machine.cluster.x-k8s.io]
      annotations: {pre-terminate.delete.hook.machine.cluster.x-k8s.io/backup: backup-operator}
    spec: {clusterName: east}
