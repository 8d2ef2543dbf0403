rules:
  - apiGroups: [infrastructure.cluster.x-k8s.io]
    apiVersions: [v1beta1]
    resources: [azuremachines/status]
    operations: [UPDATE]
  - apiGroups: [infrastructure.cluster.x-k8s.io]
    apiVersions: [v1beta2]
    resources: [awsmachines/status]
    operations: [UPDATE]
  - apiGroups: [cluster.x-k8s.io]
    apiVersions: [v1beta1, v1beta2]
    resources: [clusters/status, machines/status]
    operations: [UPDATE]
  # For the audit scan, which reads only CREATE rules and takes no subresource in them.
  - apiGroups: [infrastructure.cluster.x-k8s.io]
    apiVersions: [v1beta1]
    resources: [azuremachines]
    operations: [CREATE]
  - apiGroups: [infrastructure.cluster.x-k8s.io]
    apiVersions: [v1beta2]
    resources: [awsmachines]
    operations: [CREATE]
  - apiGroups: [cluster.x-k8s.io]
    apiVersions: [v1beta2]
    resources: [clusters, machines]
    operations: [CREATE]
  - apiGroups: [hypershift.openshift.io]
    apiVersions: [v1beta1]
    resources: [hostedclusters, nodepools]
    operations: [CREATE]
  - apiGroups: [""]
    apiVersions: [v1]
    resources: [namespaces]
    operations: [CREATE]
mutating: false
backgroundAudit: true
executionMode: kubewarden-wapc
annotations:
  io.artifacthub.displayName: Deletion conditions
  io.artifacthub.resources: AzureMachine, AWSMachine, Cluster, Machine, HostedCluster, NodePool, Namespace
  io.artifacthub.keywords: conditions, deletion, cluster-api, azure, aws
  io.kubewarden.policy.title: deletion-conditions
  io.kubewarden.policy.version: 0.1.0
  io.kubewarden.policy.description: Checks how conditions change during a deletion, and finds stuck deletions
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.severity: medium
