title: A pool's own mark keeps what its cluster stands on
policy: deletion-protection
define:
  - &crd {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition}
  - &mp {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachinePool}
cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: lab}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: lab}
      controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: RKE2ControlPlane, name: lab}
  - <<: *mp
    metadata: {name: db, labels: {fleetwarden/protect: "true"}}
    spec:
      clusterName: lab
      template: {spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureMachinePool, name: db}}}
  - &sibling {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, metadata: {name: web}, spec: {clusterName: lab, replicas: 2}}
  - &network {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster, metadata: {name: lab}}
  - &networks {<<: *crd, metadata: {name: azureclusters.infrastructure.cluster.x-k8s.io}, spec: {group: infrastructure.cluster.x-k8s.io, names: {kind: AzureCluster}}}
  - &vms {<<: *crd, metadata: {name: azuremachines.infrastructure.cluster.x-k8s.io}, spec: {group: infrastructure.cluster.x-k8s.io, names: {kind: AzureMachine}}}
  - &instances {<<: *crd, metadata: {name: azuremachinepoolmachines.infrastructure.cluster.x-k8s.io}, spec: {group: infrastructure.cluster.x-k8s.io, names: {kind: AzureMachinePoolMachine}}}
  - &siblings {<<: *crd, metadata: {name: machinedeployments.cluster.x-k8s.io}, spec: {group: cluster.x-k8s.io, names: {kind: MachineDeployment}}}
steps:
  - delete: *network
    expect: [{rule: part-of-protected, level: deny, says: the cluster of MachinePool default/db}]
  - {delete: *networks, expect: [{rule: holds-protected, level: deny}]}
  - {delete: *vms, expect: [{rule: holds-protected, level: deny}]}
  - {delete: *instances, expect: [{rule: holds-protected, level: deny}]}
  - delete: *siblings
  - delete: *sibling
  - patch: {<<: *mp, metadata: {name: db, labels: null}}
    expect: [{rule: protection-removed, level: warn}]
  - delete: *network
    expect: [{rule: deleted-out-of-order, level: warn}]
