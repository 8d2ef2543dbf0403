# Written by `make generate`. Do not edit.
annotations:
  io.artifacthub.displayName: Finalizer guard
  io.artifacthub.keywords: finalizers, deletion, cluster-api, hypershift
  io.artifacthub.resources: AWSEndpointService, AWSMachine, AzureMachine, BareMetalHost, Cluster, ClusterDeployment, EC2NodeClass, HostedCluster, HostedControlPlane, Machine, Namespace, Node, NodeClaim, NodePool
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.description: Stops a finalizer from being removed before its work is done
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.severity: medium
  io.kubewarden.policy.title: finalizer-guard
  io.kubewarden.policy.version: "0.2.0"
backgroundAudit: false
contextAwareResources:
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: Cluster
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
executionMode: kubewarden-wapc
hostCapabilities:
  - kubernetes/get_resource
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
    resources:
      - namespaces/finalize
  - apiGroups:
      - ""
    apiVersions:
      - v1
    operations:
      - UPDATE
    resources:
      - nodes
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - UPDATE
    resources:
      - clusters
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - UPDATE
    resources:
      - clusters
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - UPDATE
    resources:
      - machines
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - UPDATE
    resources:
      - machines
  - apiGroups:
      - controlplane.cluster.x-k8s.io
    apiVersions:
      - "*"
    operations:
      - UPDATE
    resources:
      - "*"
  - apiGroups:
      - hive.openshift.io
    apiVersions:
      - v1
    operations:
      - UPDATE
    resources:
      - clusterdeployments
  - apiGroups:
      - hypershift.openshift.io
    apiVersions:
      - v1beta1
    operations:
      - UPDATE
    resources:
      - awsendpointservices
  - apiGroups:
      - hypershift.openshift.io
    apiVersions:
      - v1beta1
    operations:
      - UPDATE
    resources:
      - hostedclusters
  - apiGroups:
      - hypershift.openshift.io
    apiVersions:
      - v1beta1
    operations:
      - UPDATE
    resources:
      - hostedcontrolplanes
  - apiGroups:
      - hypershift.openshift.io
    apiVersions:
      - v1beta1
    operations:
      - UPDATE
    resources:
      - nodepools
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - "*"
    operations:
      - UPDATE
    resources:
      - "*"
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - UPDATE
    resources:
      - awsmachines
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - UPDATE
    resources:
      - azuremachines
  - apiGroups:
      - karpenter.k8s.aws
    apiVersions:
      - v1
    operations:
      - UPDATE
    resources:
      - ec2nodeclasses
  - apiGroups:
      - karpenter.sh
    apiVersions:
      - v1
    operations:
      - UPDATE
    resources:
      - nodeclaims
  - apiGroups:
      - metal3.io
    apiVersions:
      - v1alpha1
    operations:
      - UPDATE
    resources:
      - baremetalhosts
  - apiGroups:
      - vmware.infrastructure.cluster.x-k8s.io
    apiVersions:
      - "*"
    operations:
      - UPDATE
    resources:
      - "*"
