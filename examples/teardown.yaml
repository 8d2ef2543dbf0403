# A made-up dump of a machine that is being deleted, cut down to the fields that matter.
apiVersion: v1
kind: List
items:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Machine
    metadata:
      name: worker-1
      namespace: east
      deletionTimestamp: "2026-03-02T09:00:00Z"
      finalizers: [machine.cluster.x-k8s.io]
    status:
      conditions:
        - type: Deleting
          status: "True"
          reason: WaitingForInfrastructureDeletion
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachine
    metadata:
      name: worker-1
      namespace: east
      deletionTimestamp: "2026-03-02T09:02:00Z"
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
    status:
      conditions:
        - type: VMRunning
          status: "False"
          reason: DeletionFailed
          message: the client secret has expired
