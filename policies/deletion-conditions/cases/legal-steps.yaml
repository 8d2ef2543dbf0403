title: The legal steps of a deletion call no webhook
policy: deletion-conditions
tags: [no-webhook]
define:
  - &machine {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: a}}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster, metadata: {name: a}}
  - &azure {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: a}}
  - &going {name: a, finalizers: [example.com/hold], deletionTimestamp: 2025-12-31T23:45:00Z}
  - &staying {type: Deleting, status: "False", reason: NotDeleting}
  - &step {type: Deleting, status: "True"}
  - &stopped {type: VMRunning, status: "False"}
cluster:
  - {<<: *machine, metadata: *going, status: {conditions: [*staying]}}
  - {<<: *cluster, metadata: *going, status: {v1beta2: {conditions: [*staying]}}}
  - {<<: *azure, metadata: *going, status: {conditions: [{type: VMRunning, status: "True"}]}}
steps:
  - status: {<<: *machine, status: {conditions: [{<<: *step, reason: DrainingNode}]}}
  - status: {<<: *machine, status: {conditions: [{<<: *step, reason: WaitingForInfrastructureDeletion}]}}
  - status: {<<: *machine, status: {conditions: [{<<: *step, reason: InternalError}]}}
  - status: {<<: *machine, status: {conditions: [{<<: *step, reason: DeletionCompleted}]}}
  - status: {<<: *cluster, status: {v1beta2: {conditions: [{<<: *step, reason: WaitingForWorkersDeletion}]}}}
  - status: {<<: *cluster, status: {v1beta2: {conditions: [{<<: *step, reason: DeletionCompleted}]}}}
  - status: {<<: *azure, status: {conditions: [{<<: *stopped, reason: Deleting}]}}
  - status: {<<: *azure, status: {conditions: [{<<: *stopped, reason: DeletionFailed}]}}
  - status: {<<: *azure, status: {conditions: [{<<: *stopped, reason: Deleting}]}}
  - status: {<<: *azure, status: {conditions: [{<<: *stopped, reason: Deleted}]}}
