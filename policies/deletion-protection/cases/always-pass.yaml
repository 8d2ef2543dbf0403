title: Worker machines, moves, deleting objects and controllers' deletions call no webhook
policy: deletion-protection
tags: [no-webhook]
define:
  - &on {fleetwarden/protect: "true"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &nodepool {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool}
  - &azure {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
cluster:
  - &machine {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: a, labels: *on}}
  - &vm {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: a, labels: *on}}
  - &template {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachineTemplate, metadata: {name: a, labels: *on}}
  - &moved {<<: *cluster, metadata: {name: moved, labels: *on, annotations: {clusterctl.cluster.x-k8s.io/delete-for-move: ""}}}
  - &held {<<: *cluster, metadata: {name: held, labels: *on, finalizers: [a]}}
  - &owned {<<: *cluster, metadata: {name: owned, labels: *on}}
  - &net {<<: *azure, metadata: {name: net, labels: *on}}
  - &claim {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}}
  - &group {apiVersion: resources.azure.com/v1api20200601, kind: ResourceGroup, metadata: {name: unrelated}}
  - &pool {<<: *nodepool, metadata: {name: a, labels: *on}}
  - {<<: *cluster, metadata: {name: prod, labels: *on}, spec: {topology: {workers: {machineDeployments: [{name: a, replicas: 1}]}}}}
steps:
  - create: {<<: *cluster, metadata: {name: unmarked}}
  - create: {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: b, labels: *on}}
  - delete: *claim
  - delete: *group
  - delete: *machine
  - delete: *vm
  - delete: *template
  - delete: *moved
  - delete: *held
    user: system:serviceaccount:kube-system:namespace-controller
  - delete: *held
  - delete: *owned
    user: system:serviceaccount:kube-system:generic-garbage-collector
  - delete: *net
    user: system:serviceaccount:cattle-capi-system:capi-manager
  - delete: *pool
    user: system:serviceaccount:hypershift:operator
  - patch:
      <<: *cluster
      metadata: {name: prod, labels: {team: a}}
      spec: {topology: {workers: {machineDeployments: [{name: a, replicas: 3}]}}}
