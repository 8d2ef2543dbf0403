# Written by `make generate`. Do not edit.
annotations:
  io.artifacthub.displayName: Condition propagation
  io.artifacthub.keywords: conditions, hypershift, cluster-api
  io.artifacthub.resources: NodePool
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.description: Finds an object that looks healthy against a related one
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.severity: medium
  io.kubewarden.policy.title: condition-propagation
  io.kubewarden.policy.version: "0.2.0"
backgroundAudit: true
contextAwareResources:
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineHealthCheck
executionMode: kubewarden-wapc
hostCapabilities:
  - kubernetes/get_resource
mutating: false
policyType: kubernetes
protocolVersion: v1
rules:
  - apiGroups:
      - hypershift.openshift.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
    resources:
      - nodepools
  - apiGroups:
      - hypershift.openshift.io
    apiVersions:
      - v1beta1
    operations:
      - UPDATE
    resources:
      - nodepools/status
