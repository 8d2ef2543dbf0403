rules:
  - apiGroups: [apps]
    apiVersions: [v1]
    resources: [deployments, statefulsets, daemonsets]
    operations: [CREATE, UPDATE]
  # Apart from the rule above, because the audit scanner lists whatever a CREATE rule names.
  - apiGroups: [apps]
    apiVersions: [v1]
    resources: [deployments/scale, statefulsets/scale]
    operations: [UPDATE]
  - apiGroups: [policy]
    apiVersions: [v1]
    resources: [poddisruptionbudgets]
    operations: [CREATE, UPDATE, DELETE]
  - apiGroups: [autoscaling]
    apiVersions: [v2]
    resources: [horizontalpodautoscalers]
    operations: [CREATE, UPDATE]
  - apiGroups: [batch]
    apiVersions: [v1]
    resources: [jobs, cronjobs]
    operations: [CREATE, UPDATE]
mutating: false
backgroundAudit: true
executionMode: kubewarden-wapc
contextAwareResources:
  - {apiVersion: policy/v1, kind: PodDisruptionBudget}
  - {apiVersion: apps/v1, kind: Deployment}
  - {apiVersion: apps/v1, kind: StatefulSet}
  - {apiVersion: apps/v1, kind: DaemonSet}
  - {apiVersion: batch/v1, kind: Job}
  - {apiVersion: batch/v1, kind: CronJob}
  - {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler}
hostCapabilities:
  - kubernetes/get_resource
  - kubernetes/list_resources_all
annotations:
  io.artifacthub.displayName: Disruption budgets for highly available workloads
  io.artifacthub.resources: Deployment, StatefulSet, PodDisruptionBudget, HorizontalPodAutoscaler
  io.artifacthub.keywords: pdb, disruption, drain, high-availability, hypershift
  io.kubewarden.policy.title: ha-pdb
  io.kubewarden.policy.version: 0.1.0
  io.kubewarden.policy.description: Requires a PodDisruptionBudget that protects each highly available workload and lets nodes drain
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.severity: medium
