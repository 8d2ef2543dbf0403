# Written by `make generate`. Do not edit.
annotations:
  io.artifacthub.displayName: Finalizer guard
  io.artifacthub.keywords: finalizers, deletion, cluster-api, hypershift
  io.artifacthub.resources: AWSEndpointService, AWSMachine, AzureMachine, Cluster, HostedCluster, Machine, Namespace, NodePool
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.description: Stops a finalizer from being removed before its work is done
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.severity: medium
  io.kubewarden.policy.title: finalizer-guard
  io.kubewarden.policy.version: "0.1.0"
backgroundAudit: false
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
      - UPDATE
    resources:
      - namespaces/finalize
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
      - nodepools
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
