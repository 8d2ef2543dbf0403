rules:
  - apiGroups: [hypershift.openshift.io]
    apiVersions: [v1beta1]
    resources: [nodepools/status]
    operations: [UPDATE]
  # For the audit scan, which reads only CREATE rules and takes no subresource in them.
  - apiGroups: [hypershift.openshift.io]
    apiVersions: [v1beta1]
    resources: [nodepools]
    operations: [CREATE]
mutating: false
backgroundAudit: true
executionMode: kubewarden-wapc
contextAwareResources:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: MachineHealthCheck}
  - {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineHealthCheck}
hostCapabilities: [kubernetes/get_resource]
annotations:
  io.artifacthub.displayName: Condition propagation
  io.artifacthub.resources: NodePool
  io.artifacthub.keywords: conditions, hypershift, cluster-api
  io.kubewarden.policy.title: condition-propagation
  io.kubewarden.policy.version: 0.1.0
  io.kubewarden.policy.description: Finds an object that looks healthy against a related one
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.severity: medium
