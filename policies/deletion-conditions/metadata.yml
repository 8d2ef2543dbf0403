# Written by `make generate`. Do not edit.
annotations:
  io.artifacthub.displayName: Deletion conditions
  io.artifacthub.keywords: conditions, deletion, cluster-api, azure, aws
  io.artifacthub.resources: AWSMachine, AzureMachine, Cluster, HostedCluster, Machine, Namespace, NodePool
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.description: Checks how conditions change during a deletion, and finds stuck deletions
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.severity: medium
  io.kubewarden.policy.title: deletion-conditions
  io.kubewarden.policy.version: "0.2.0"
backgroundAudit: true
contextAwareResources: []
executionMode: kubewarden-wapc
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
    resources:
      - namespaces
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
    resources:
      - clusters
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - UPDATE
    resources:
      - clusters/status
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - UPDATE
    resources:
      - clusters/status
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
    resources:
      - machines
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - UPDATE
    resources:
      - machines/status
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - UPDATE
    resources:
      - machines/status
  - apiGroups:
      - hypershift.openshift.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
    resources:
      - hostedclusters
  - apiGroups:
      - hypershift.openshift.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
    resources:
      - nodepools
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
    resources:
      - awsmachines
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - UPDATE
    resources:
      - awsmachines/status
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
    resources:
      - azuremachines
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - UPDATE
    resources:
      - azuremachines/status
