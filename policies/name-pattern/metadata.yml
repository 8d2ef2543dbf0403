rules:
  - apiGroups: [infrastructure.cluster.x-k8s.io]
    apiVersions: [v1beta1]
    resources: [azuremanagedcontrolplanes]
    operations: [CREATE, UPDATE]
mutating: false
backgroundAudit: true
executionMode: kubewarden-wapc
annotations:
  io.artifacthub.displayName: Name pattern
  io.artifacthub.resources: Cluster, MachineDeployment, HostedCluster, NodePool, StatefulSet
  io.artifacthub.keywords: names, cluster-api, hypershift, aks, eks, gke
  io.kubewarden.policy.title: name-pattern
  io.kubewarden.policy.version: 0.1.0
  io.kubewarden.policy.description: Refuses a name that a cloud would refuse later
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.severity: medium
