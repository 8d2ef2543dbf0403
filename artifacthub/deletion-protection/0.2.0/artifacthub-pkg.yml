# Written by `make generate`. Do not edit.
annotations:
  kubewarden/contextAwareResources: |
    - apiVersion: cluster.x-k8s.io/v1beta1
      kind: Cluster
    - apiVersion: cluster.x-k8s.io/v1beta1
      kind: MachineDeployment
    - apiVersion: cluster.x-k8s.io/v1beta1
      kind: MachinePool
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachinePool
    - apiVersion: hive.openshift.io/v1
      kind: ClusterClaim
    - apiVersion: hive.openshift.io/v1
      kind: ClusterDeployment
    - apiVersion: hive.openshift.io/v1
      kind: ClusterPool
    - apiVersion: hive.openshift.io/v1
      kind: MachinePool
    - apiVersion: hypershift.openshift.io/v1beta1
      kind: HostedCluster
    - apiVersion: hypershift.openshift.io/v1beta1
      kind: NodePool
    - apiVersion: management.cattle.io/v3
      kind: Cluster
    - apiVersion: provisioning.cattle.io/v1
      kind: Cluster
  kubewarden/mutation: "false"
  kubewarden/questions-ui: |
    questions:
      - description: Whether the annotation `fleetwarden/waive` turns denials into warnings. Off by default, except in finalizer-guard.
        group: Settings
        label: allowWaivers
        required: false
        type: boolean
        variable: allowWaivers
      - description: Requests to leave alone. An entry applies when all of its fields match.
        group: Settings
        label: exempt
        required: false
        sequence_questions:
          - description: A group of that user.
            group: Settings
            label: groups
            required: false
            type: array[
            variable: groups
          - description: Labels that the object must all have.
            group: Settings
            label: labels
            required: false
            type: map[
            variable: labels
          - description: The object's name.
            group: Settings
            label: names
            required: false
            type: array[
            variable: names
          - description: The object's namespace.
            group: Settings
            label: namespaces
            required: false
            type: array[
            variable: namespaces
          - description: Why the entry exists, for those who read the settings.
            group: Settings
            label: reason
            required: false
            type: string
            variable: reason
          - description: Rule ids. Without it, the entry covers every rule.
            group: Settings
            label: rules
            required: false
            type: array[
            variable: rules
          - description: The last day (in UTC) or the last RFC 3339 time at which the entry applies.
            group: Settings
            label: until
            required: false
            type: string
            variable: until
          - description: The user who sends the request.
            group: Settings
            label: users
            required: false
            type: array[
            variable: users
        type: sequence[
        variable: exempt
      - description: A ceiling for all rules, for a rollout. The audit scan ignores it.
        group: Settings
        label: level
        options:
          - warn
          - deny
        required: false
        type: enum
        variable: level
      - description: The user as which policy-server makes its look-ups, so that their grants can be checked with no error in its log. The chart sets it on its own server.
        group: Settings
        label: lookupUser
        required: false
        type: string
        variable: lookupUser
      - default: allow
        description: What a failed look-up does at admission. The default is to allow, with a warning.
        group: Settings
        label: onLookupError
        options:
          - allow
          - deny
        required: false
        type: enum
        variable: onLookupError
      - description: Objects that are protected without a label. An entry applies when all of its fields match.
        group: Settings
        label: protect
        required: false
        sequence_questions:
          - description: "The kinds, such as `example.com/v1beta1/Database`. Without it: Cluster, HostedCluster and ClusterDeployment."
            group: Settings
            label: kinds
            required: false
            type: array[
            variable: kinds
          - description: Globs for its name.
            group: Settings
            label: names
            required: false
            type: array[
            variable: names
          - description: Globs for the object's namespace.
            group: Settings
            label: namespaces
            required: false
            type: array[
            variable: namespaces
          - default: {}
            description: Labels that must all be there.
            group: Settings
            label: selector.matchLabels
            required: false
            type: map[
            variable: selector.matchLabels
        type: sequence[
        variable: protect
      - description: Globs for the users whose restores only warn. The default is a ServiceAccount named `velero` or `velero-server`, in the namespace `velero` or `openshift-adp`.
        group: Settings
        label: restoreUsers
        required: false
        type: array[
        variable: restoreUsers
      - description: Further kinds that a label can protect, or that own a protected object. They are written as under `protect`, whose kinds are watched too.
        group: Settings
        label: watch
        required: false
        type: array[
        variable: watch
      - description: A protected object is deleted.
        group: Rule levels
        label: protected
        options:
          - deny
          - warn
          - "off"
        required: false
        type: enum
        variable: levels.protected
      - description: The Namespace, the CRD or a watched owner of a protected object is deleted, or a Namespace or CRD that a protected cluster cannot do without. Or a pool with a protection of its own is dropped from its cluster's spec.
        group: Rule levels
        label: holds-protected
        options:
          - deny
          - warn
          - "off"
        required: false
        type: enum
        variable: levels.holds-protected
      - description: "A part of a protected cluster is deleted, or dropped from its spec: its infrastructure, its control plane, a pool that has machines, etcd's volume claim, or a resource that CAPZ keeps in Azure."
        group: Rule levels
        label: part-of-protected
        options:
          - deny
          - warn
          - "off"
        required: false
        type: enum
        variable: levels.part-of-protected
      - description: The infrastructure cluster or control plane of a live, unprotected cluster is deleted.
        group: Rule levels
        label: deleted-out-of-order
        options:
          - deny
          - warn
          - "off"
        required: false
        type: enum
        variable: levels.deleted-out-of-order
      - description: An update leaves a protected object unprotected.
        group: Rule levels
        label: protection-removed
        options:
          - deny
          - warn
          - "off"
        required: false
        type: enum
        variable: levels.protection-removed
      - description: An object is labelled as protected, but its owner is of a kind that is not watched, or it is the infrastructure or control plane of a cluster that is not protected.
        group: Rule levels
        label: mark-cannot-hold
        options:
          - deny
          - warn
          - "off"
        required: false
        type: enum
        variable: levels.mark-cannot-hold
  kubewarden/resources: Cluster, ClusterClaim, ClusterDeployment, ClusterPool, CustomResourceDefinition, HostedCluster, HostedControlPlane, Machine, MachineDeployment, MachinePool, MachineSet, Namespace, NodePool, PersistentVolumeClaim
  kubewarden/rules: |
    - apiGroups:
        - ""
      apiVersions:
        - v1
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - namespaces
    - apiGroups:
        - ""
      apiVersions:
        - v1
      operations:
        - DELETE
      resources:
        - persistentvolumeclaims
    - apiGroups:
        - apiextensions.k8s.io
      apiVersions:
        - v1
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - customresourcedefinitions
    - apiGroups:
        - bootstrap.cluster.x-k8s.io
      apiVersions:
        - "*"
      operations:
        - DELETE
      resources:
        - "*"
    - apiGroups:
        - cluster.x-k8s.io
      apiVersions:
        - v1beta1
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - clusters
    - apiGroups:
        - cluster.x-k8s.io
      apiVersions:
        - v1beta2
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - clusters
    - apiGroups:
        - cluster.x-k8s.io
      apiVersions:
        - v1beta1
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - machinedeployments
    - apiGroups:
        - cluster.x-k8s.io
      apiVersions:
        - v1beta2
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - machinedeployments
    - apiGroups:
        - cluster.x-k8s.io
      apiVersions:
        - v1beta1
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - machinepools
    - apiGroups:
        - cluster.x-k8s.io
      apiVersions:
        - v1beta2
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - machinepools
    - apiGroups:
        - cluster.x-k8s.io
      apiVersions:
        - v1beta1
      operations:
        - DELETE
      resources:
        - machines
    - apiGroups:
        - cluster.x-k8s.io
      apiVersions:
        - v1beta2
      operations:
        - DELETE
      resources:
        - machines
    - apiGroups:
        - cluster.x-k8s.io
      apiVersions:
        - v1beta1
      operations:
        - DELETE
      resources:
        - machinesets
    - apiGroups:
        - cluster.x-k8s.io
      apiVersions:
        - v1beta2
      operations:
        - DELETE
      resources:
        - machinesets
    - apiGroups:
        - containerservice.azure.com
      apiVersions:
        - "*"
      operations:
        - DELETE
      resources:
        - "*"
    - apiGroups:
        - controlplane.cluster.x-k8s.io
      apiVersions:
        - "*"
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - "*"
    - apiGroups:
        - hive.openshift.io
      apiVersions:
        - v1
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - clusterclaims
    - apiGroups:
        - hive.openshift.io
      apiVersions:
        - v1
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - clusterdeployments
    - apiGroups:
        - hive.openshift.io
      apiVersions:
        - v1
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - clusterpools
    - apiGroups:
        - hive.openshift.io
      apiVersions:
        - v1
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - machinepools
    - apiGroups:
        - hypershift.openshift.io
      apiVersions:
        - v1beta1
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - hostedclusters
    - apiGroups:
        - hypershift.openshift.io
      apiVersions:
        - v1beta1
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - hostedcontrolplanes
    - apiGroups:
        - hypershift.openshift.io
      apiVersions:
        - v1beta1
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - nodepools
    - apiGroups:
        - infrastructure.cluster.x-k8s.io
      apiVersions:
        - "*"
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - "*"
    - apiGroups:
        - kubernetesconfiguration.azure.com
      apiVersions:
        - "*"
      operations:
        - DELETE
      resources:
        - "*"
    - apiGroups:
        - management.cattle.io
      apiVersions:
        - v3
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - clusters
    - apiGroups:
        - network.azure.com
      apiVersions:
        - "*"
      operations:
        - DELETE
      resources:
        - "*"
    - apiGroups:
        - provisioning.cattle.io
      apiVersions:
        - v1
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - clusters
    - apiGroups:
        - resources.azure.com
      apiVersions:
        - "*"
      operations:
        - DELETE
      resources:
        - "*"
    - apiGroups:
        - rke-machine.cattle.io
      apiVersions:
        - "*"
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - "*"
    - apiGroups:
        - rke.cattle.io
      apiVersions:
        - "*"
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - "*"
    - apiGroups:
        - vmware.infrastructure.cluster.x-k8s.io
      apiVersions:
        - "*"
      operations:
        - CREATE
        - UPDATE
        - DELETE
      resources:
        - "*"
containersImages:
  - image: registry.example/fleetwarden/deletion-protection:v0.2.0
    name: policy
createdAt: "2027-01-02T00:00:00Z"
description: Refuses the deletion of a protected cluster, of its parts, and of what holds it
displayName: Deletion protection
install: |
  Install the chart into Kubewarden's namespace. It brings this policy and the others on a PolicyServer of their own, with the RBAC and the match conditions that they need, and lets writes through while that server is down. Nothing is denied until you set `rollout=enforce`, and the value `disabled` leaves policies out.

  ```console
  helm install fleetwarden oci://registry.example/fleetwarden/fleetwarden -n kubewarden --set registry=registry.example/fleetwarden --set rollout=warn
  ```
keywords:
  - deletion
  - protection
  - cluster-api
  - hypershift
license: Apache-2.0
name: deletion-protection
provider:
  name: fleetwarden
version: "0.2.0"
