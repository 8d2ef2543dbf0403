rules:
  - apiGroups: [infrastructure.cluster.x-k8s.io]
    apiVersions: [v1beta1]
    resources: [azuremachines]
    operations: [UPDATE]
  - apiGroups: [infrastructure.cluster.x-k8s.io]
    apiVersions: [v1beta2]
    resources: [awsmachines]
    operations: [UPDATE]
  - apiGroups: [cluster.x-k8s.io]
    apiVersions: [v1beta1, v1beta2]
    resources: [clusters, machines]
    operations: [UPDATE]
  - apiGroups: [hypershift.openshift.io]
    apiVersions: [v1beta1]
    resources: [hostedclusters, nodepools, awsendpointservices]
    operations: [UPDATE]
  - apiGroups: [""]
    apiVersions: [v1]
    resources: [namespaces/finalize]
    operations: [UPDATE]
mutating: false
backgroundAudit: false
executionMode: kubewarden-wapc
annotations:
  io.artifacthub.displayName: Finalizer guard
  io.artifacthub.resources: AzureMachine, AWSMachine, Cluster, Machine, HostedCluster, NodePool, AWSEndpointService, Namespace
  io.artifacthub.keywords: finalizers, deletion, cluster-api, hypershift
  io.kubewarden.policy.title: finalizer-guard
  io.kubewarden.policy.version: 0.1.0
  io.kubewarden.policy.description: Stops a finalizer from being removed before its work is done
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.severity: medium
