# Written by `make generate`. Do not edit.
annotations:
  io.artifacthub.displayName: Disruption budgets for highly available workloads
  io.artifacthub.keywords: pdb, disruption, drain, high-availability, hypershift
  io.artifacthub.resources: CronJob, DaemonSet, Deployment, HorizontalPodAutoscaler, Job, PodDisruptionBudget, StatefulSet
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.description: Requires a PodDisruptionBudget that protects each highly available workload and lets nodes drain
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.severity: medium
  io.kubewarden.policy.title: ha-pdb
  io.kubewarden.policy.version: "0.2.0"
backgroundAudit: true
contextAwareResources:
  - apiVersion: apps/v1
    kind: DaemonSet
  - apiVersion: apps/v1
    kind: Deployment
  - apiVersion: apps/v1
    kind: StatefulSet
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
  - apiVersion: batch/v1
    kind: CronJob
  - apiVersion: batch/v1
    kind: Job
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
executionMode: kubewarden-wapc
hostCapabilities:
  - kubernetes/can_i
  - kubernetes/get_resource
  - kubernetes/list_resources_by_namespace
mutating: false
policyType: kubernetes
protocolVersion: v1
rules:
  - apiGroups:
      - apps
    apiVersions:
      - v1
    operations:
      - CREATE
      - UPDATE
    resources:
      - daemonsets
  - apiGroups:
      - apps
    apiVersions:
      - v1
    operations:
      - CREATE
      - UPDATE
    resources:
      - deployments
  - apiGroups:
      - apps
    apiVersions:
      - v1
    operations:
      - UPDATE
    resources:
      - deployments/scale
  - apiGroups:
      - apps
    apiVersions:
      - v1
    operations:
      - CREATE
      - UPDATE
    resources:
      - statefulsets
  - apiGroups:
      - apps
    apiVersions:
      - v1
    operations:
      - UPDATE
    resources:
      - statefulsets/scale
  - apiGroups:
      - autoscaling
    apiVersions:
      - v2
    operations:
      - CREATE
      - UPDATE
    resources:
      - horizontalpodautoscalers
  - apiGroups:
      - batch
    apiVersions:
      - v1
    operations:
      - CREATE
      - UPDATE
    resources:
      - cronjobs
  - apiGroups:
      - batch
    apiVersions:
      - v1
    operations:
      - CREATE
      - UPDATE
    resources:
      - jobs
  - apiGroups:
      - policy
    apiVersions:
      - v1
    operations:
      - CREATE
      - UPDATE
      - DELETE
    resources:
      - poddisruptionbudgets
