# Written by `make generate`. Do not edit.
annotations:
  io.artifacthub.displayName: Deletion protection
  io.artifacthub.keywords: deletion, protection, cluster-api, hypershift
  io.artifacthub.resources: Cluster, ClusterDeployment, CustomResourceDefinition, HostedCluster, HostedControlPlane, MachineDeployment, MachinePool, Namespace, NodePool
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.description: Refuses the deletion of a protected cluster, of its parts, and of what holds it
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.severity: medium
  io.kubewarden.policy.title: deletion-protection
  io.kubewarden.policy.version: "0.1.0"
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
    kind: ClusterDeployment
  - apiVersion: hypershift.openshift.io/v1beta1
    kind: HostedCluster
  - apiVersion: hypershift.openshift.io/v1beta1
    kind: NodePool
executionMode: kubewarden-wapc
hostCapabilities:
  - kubernetes/get_resource
  - kubernetes/list_resources_all
mutating: false
policyType: kubernetes
protocolVersion: v1
rules:
  - apiGroups:
      - ""
    apiVersions:
      - v1
    operations:
      - UPDATE
      - DELETE
    resources:
      - namespaces
  - apiGroups:
      - apiextensions.k8s.io
    apiVersions:
      - v1
    operations:
      - UPDATE
      - DELETE
    resources:
      - customresourcedefinitions
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - UPDATE
      - DELETE
    resources:
      - clusters
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - UPDATE
      - DELETE
    resources:
      - clusters
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - UPDATE
      - DELETE
    resources:
      - machinedeployments
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - UPDATE
      - DELETE
    resources:
      - machinedeployments
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - UPDATE
      - DELETE
    resources:
      - machinepools
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - UPDATE
      - DELETE
    resources:
      - machinepools
  - apiGroups:
      - controlplane.cluster.x-k8s.io
    apiVersions:
      - "*"
    operations:
      - UPDATE
      - DELETE
    resources:
      - "*"
  - apiGroups:
      - hive.openshift.io
    apiVersions:
      - v1
    operations:
      - UPDATE
      - DELETE
    resources:
      - clusterdeployments
  - apiGroups:
      - hypershift.openshift.io
    apiVersions:
      - v1beta1
    operations:
      - UPDATE
      - DELETE
    resources:
      - hostedclusters
  - apiGroups:
      - hypershift.openshift.io
    apiVersions:
      - v1beta1
    operations:
      - UPDATE
      - DELETE
    resources:
      - hostedcontrolplanes
  - apiGroups:
      - hypershift.openshift.io
    apiVersions:
      - v1beta1
    operations:
      - UPDATE
      - DELETE
    resources:
      - nodepools
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - "*"
    operations:
      - UPDATE
      - DELETE
    resources:
      - "*"
  - apiGroups:
      - vmware.infrastructure.cluster.x-k8s.io
    apiVersions:
      - "*"
    operations:
      - UPDATE
      - DELETE
    resources:
      - "*"
