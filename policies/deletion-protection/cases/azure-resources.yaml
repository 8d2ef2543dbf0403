title: What CAPZ keeps in Azure for a protected cluster stays, with its CRDs
policy: deletion-protection
define:
  - &on {fleetwarden/protect: "true"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &crd {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition}
  - &group {apiVersion: resources.azure.com/v1api20200601, kind: ResourceGroup}
  - &managed {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureASOManagedCluster}
  - &of-network [{apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster, name: net, controller: true}]
  - &skip {serviceoperator.azure.com/reconcile-policy: skip}
cluster:
  - <<: *cluster
    metadata: {name: prod, labels: *on}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: net}}
  - &own {<<: *group, metadata: {name: own, ownerReferences: *of-network}}
  - &brought {<<: *group, metadata: {name: brought, annotations: *skip, ownerReferences: *of-network}}
  - &unrelated {<<: *group, metadata: {name: unrelated}}
  - &groups {<<: *crd, metadata: {name: resourcegroups.resources.azure.com}, spec: {group: resources.azure.com, names: {kind: ResourceGroup}}}
  - &aks {<<: *crd, metadata: {name: managedclusters.containerservice.azure.com}, spec: {group: containerservice.azure.com, names: {kind: ManagedCluster}}}
  - &agents
    apiVersion: containerservice.azure.com/v1api20240901
    kind: ManagedClustersAgentPool
    metadata:
      name: agents
      ownerReferences: [{apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureASOManagedMachinePool, name: agents, controller: true}]
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: agents}
    spec:
      clusterName: aks
      replicas: 2
      template: {spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureASOManagedMachinePool, name: agents}}}
  - <<: *managed
    metadata: {name: aks}
    spec: {resources: [&main {<<: *group, metadata: {name: main}}, {<<: *group, metadata: {name: shared, annotations: *skip}}]}
steps:
  - delete: *own
    expect: [{rule: part-of-protected, level: deny, says: a resource in Azure of Cluster default/prod}]
  - delete: *brought
  - delete: *unrelated
  - delete: *groups
    expect: [{rule: holds-protected, level: deny, says: each ResourceGroup of Cluster default/prod}]
  - delete: *aks
    dryRun: true
  - create:
      <<: *cluster
      metadata: {name: aks, labels: *on}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureASOManagedCluster, name: aks}
        controlPlaneRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureASOManagedControlPlane, name: aks}
  - delete: *aks
    expect: [{rule: holds-protected, level: deny, says: Cluster default/aks}]
  - delete: *agents
    expect: [{rule: part-of-protected, level: deny, says: Cluster default/aks}]
  - patch: {<<: *managed, metadata: {name: aks}, spec: {resources: [*main]}}
  - patch: {<<: *managed, metadata: {name: aks}, spec: {resources: []}}
    expect: [{rule: part-of-protected, level: deny, says: Dropping ResourceGroup main from spec.resources}]
  - title: A controller would retry for ever
    patch: {<<: *managed, metadata: {name: aks}, spec: {resources: []}}
    user: system:serviceaccount:capi-system:capi-manager
    expect: [{rule: part-of-protected, level: warn}]
  - delete: *own
    user: system:serviceaccount:capz-system:capz-manager
