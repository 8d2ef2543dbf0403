title: The CRD of a protected cluster, or of one of its parts
policy: deletion-protection
define:
  - &on {fleetwarden/protect: "true"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &md {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
  - &crd {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition}
  - &refs
    infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: net}
    controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: cp}
cluster:
  - {<<: *cluster, metadata: {name: prod, labels: *on}, spec: *refs}
  - <<: *md
    metadata: {name: workers}
    spec:
      clusterName: prod
      template: {spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureMachineTemplate, name: a}}}
  - &clusters {<<: *crd, metadata: {name: clusters.cluster.x-k8s.io}, spec: {group: cluster.x-k8s.io, names: {kind: Cluster}}}
  - &networks {<<: *crd, metadata: {name: azureclusters.infrastructure.cluster.x-k8s.io}, spec: {group: infrastructure.cluster.x-k8s.io, names: {kind: AzureCluster}}}
  - &vms {<<: *crd, metadata: {name: azuremachines.infrastructure.cluster.x-k8s.io}, spec: {group: infrastructure.cluster.x-k8s.io, names: {kind: AzureMachine}}}
  - &machines {<<: *crd, metadata: {name: machines.cluster.x-k8s.io}, spec: {group: cluster.x-k8s.io, names: {kind: Machine}}}
  - &unused {<<: *crd, metadata: {name: awsclusters.infrastructure.cluster.x-k8s.io}, spec: {group: infrastructure.cluster.x-k8s.io, names: {kind: AWSCluster}}}
  - &pools {<<: *crd, metadata: {name: machinepools.cluster.x-k8s.io}, spec: {group: cluster.x-k8s.io, names: {kind: MachinePool}}}
  - &namesake {<<: *crd, metadata: {name: clusters.postgresql.cnpg.io}, spec: {group: postgresql.cnpg.io, names: {kind: Cluster}}}
steps:
  - delete: *clusters
    expect: [{rule: holds-protected, level: deny, says: would destroy Cluster default/prod}]
  - delete: *networks
    expect: [{rule: holds-protected, level: deny, says: each AzureCluster of Cluster default/prod}]
  - delete: *vms
    expect: [{rule: holds-protected, level: deny, says: each AzureMachine of}]
  - delete: *machines
    expect: [{rule: holds-protected, level: deny}]
  - delete: *unused
  - delete: *pools
  - delete: *namesake
  # The control plane has machines too.
  - delete: {<<: *md, metadata: {name: workers}}
    user: system:serviceaccount:capi-system:capi-manager
  - delete: *vms
    expect: [{rule: holds-protected, level: deny}]
  - delete: *machines
    expect: [{rule: holds-protected, level: deny}]
