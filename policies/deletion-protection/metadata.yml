# Written by `make generate`. Do not edit.
annotations:
  io.artifacthub.displayName: Deletion protection
  io.artifacthub.keywords: deletion, protection, cluster-api, hypershift
  io.artifacthub.resources: Cluster, ClusterClaim, ClusterDeployment, ClusterPool, CustomResourceDefinition, HostedCluster, HostedControlPlane, Machine, MachineDeployment, MachinePool, MachineSet, Namespace, NodePool, PersistentVolumeClaim
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.description: Refuses the deletion of a protected cluster, of its parts, and of what holds it
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.severity: medium
  io.kubewarden.policy.title: deletion-protection
  io.kubewarden.policy.version: "0.2.0"
backgroundAudit: false
contextAwareResources:
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: Cluster
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineDeployment
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachinePool
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
  - apiVersion: hive.openshift.io/v1
    kind: ClusterClaim
  - apiVersion: hive.openshift.io/v1
    kind: ClusterDeployment
  - apiVersion: hive.openshift.io/v1
    kind: ClusterPool
  - apiVersion: hive.openshift.io/v1
    kind: MachinePool
  - apiVersion: hypershift.openshift.io/v1beta1
    kind: HostedCluster
  - apiVersion: hypershift.openshift.io/v1beta1
    kind: NodePool
  - apiVersion: management.cattle.io/v3
    kind: Cluster
  - apiVersion: provisioning.cattle.io/v1
    kind: Cluster
executionMode: kubewarden-wapc
hostCapabilities:
  - kubernetes/can_i
  - kubernetes/get_resource
  - kubernetes/list_resources_all
  - kubernetes/list_resources_by_namespace
mutating: false
policyType: kubernetes
protocolVersion: v1
rules:
  - apiGroups:
      - ""
    apiVersions:
      - v1
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - namespaces
  - apiGroups:
      - ""
    apiVersions:
      - v1
    operations:
      - DELETE
    resources:
      - persistentvolumeclaims
  - apiGroups:
      - apiextensions.k8s.io
    apiVersions:
      - v1
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - customresourcedefinitions
  - apiGroups:
      - bootstrap.cluster.x-k8s.io
    apiVersions:
      - "*"
    operations:
      - DELETE
    resources:
      - "*"
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - clusters
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - clusters
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - machinedeployments
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - machinedeployments
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - machinepools
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - machinepools
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - DELETE
    resources:
      - machines
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - DELETE
    resources:
      - machines
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - DELETE
    resources:
      - machinesets
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - DELETE
    resources:
      - machinesets
  - apiGroups:
      - containerservice.azure.com
    apiVersions:
      - "*"
    operations:
      - DELETE
    resources:
      - "*"
  - apiGroups:
      - controlplane.cluster.x-k8s.io
    apiVersions:
      - "*"
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - "*"
  - apiGroups:
      - hive.openshift.io
    apiVersions:
      - v1
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - clusterclaims
  - apiGroups:
      - hive.openshift.io
    apiVersions:
      - v1
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - clusterdeployments
  - apiGroups:
      - hive.openshift.io
    apiVersions:
      - v1
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - clusterpools
  - apiGroups:
      - hive.openshift.io
    apiVersions:
      - v1
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - machinepools
  - apiGroups:
      - hypershift.openshift.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - hostedclusters
  - apiGroups:
      - hypershift.openshift.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - hostedcontrolplanes
  - apiGroups:
      - hypershift.openshift.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - nodepools
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - "*"
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - "*"
  - apiGroups:
      - kubernetesconfiguration.azure.com
    apiVersions:
      - "*"
    operations:
      - DELETE
    resources:
      - "*"
  - apiGroups:
      - management.cattle.io
    apiVersions:
      - v3
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - clusters
  - apiGroups:
      - network.azure.com
    apiVersions:
      - "*"
    operations:
      - DELETE
    resources:
      - "*"
  - apiGroups:
      - provisioning.cattle.io
    apiVersions:
      - v1
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - clusters
  - apiGroups:
      - resources.azure.com
    apiVersions:
      - "*"
    operations:
      - DELETE
    resources:
      - "*"
  - apiGroups:
      - rke-machine.cattle.io
    apiVersions:
      - "*"
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - "*"
  - apiGroups:
      - rke.cattle.io
    apiVersions:
      - "*"
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - "*"
  - apiGroups:
      - vmware.infrastructure.cluster.x-k8s.io
    apiVersions:
      - "*"
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - "*"
