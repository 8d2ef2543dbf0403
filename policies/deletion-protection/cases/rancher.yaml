title: A mark on Rancher's Cluster or on Cluster API's holds for both, and for their parts
policy: deletion-protection
define:
  - &on {fleetwarden/protect: "true"}
  - &provisioning {apiVersion: provisioning.cattle.io/v1, kind: Cluster}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &etcd {name: etcd, quantity: 3}
cluster:
  - &management {apiVersion: management.cattle.io/v3, kind: Cluster, metadata: {name: c-m-x1}}
  - &top
    <<: *provisioning
    metadata: {name: prod}
    spec: {rkeConfig: {machinePools: [*etcd, {name: spare, quantity: 0}]}}
    status: {clusterName: c-m-x1}
  - &made
    <<: *cluster
    metadata:
      name: prod
      labels: *on
      ownerReferences: [{apiVersion: provisioning.cattle.io/v1, kind: Cluster, name: prod, controller: true}]
    spec:
      infrastructureRef: {apiGroup: rke.cattle.io, kind: RKECluster, name: prod}
      controlPlaneRef: {apiGroup: rke.cattle.io, kind: RKEControlPlane, name: prod}
  - &plane {apiVersion: rke.cattle.io/v1, kind: RKEControlPlane, metadata: {name: prod}}
  - &network {apiVersion: rke.cattle.io/v1, kind: RKECluster, metadata: {name: prod}}
  - &pool
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: prod-etcd}
    spec: {clusterName: prod, replicas: 3, template: {metadata: {labels: {rke.cattle.io/rke-machine-pool-name: etcd}}}}
  - &machines
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: custommachines.rke.cattle.io}
    spec: {group: rke.cattle.io, names: {kind: CustomMachine}}
steps:
  - delete: *top
    expect: [{rule: holds-protected, level: deny}]
  - delete: *management
    expect: [{rule: holds-protected, level: deny}]
  - delete: *plane
    expect: [{rule: part-of-protected, level: deny, says: the control plane}]
  - delete: *machines
    expect: [{rule: holds-protected, level: deny}]
  - patch: {<<: *provisioning, metadata: {name: prod}, spec: {rkeConfig: {machinePools: [*etcd]}}}
  - patch: &no-pools {<<: *provisioning, metadata: {name: prod}, spec: {rkeConfig: {machinePools: []}}}
    expect: [{rule: part-of-protected, level: deny, says: MachineDeployment default/prod-etcd}]
  - patch: {<<: *provisioning, metadata: {name: prod, labels: *on}}
  - patch: {<<: *cluster, metadata: {name: prod, labels: null}}
    expect: [{rule: protection-removed, level: warn}]
  - delete: *made
    expect: [{rule: part-of-protected, level: deny, says: kubectl label cluster.provisioning.cattle.io prod}]
  - delete: *network
    expect: [{rule: part-of-protected, level: deny}]
  - delete: *machines
    expect: [{rule: holds-protected, level: deny, says: cluster.provisioning.cattle.io}]
  - patch: *no-pools
    expect: [{rule: part-of-protected, level: deny}]
  - delete: *pool
    user: system:serviceaccount:cattle-system:rancher
