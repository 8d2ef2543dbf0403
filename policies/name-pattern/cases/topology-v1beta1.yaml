title: An AzureCluster's 44 characters leave a Cluster with a topology 38
policy: name-pattern
define:
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster}
  - &class {apiVersion: cluster.x-k8s.io/v1beta1, kind: ClusterClass}
  - &azure {ref: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureClusterTemplate, name: a}}
cluster:
  - {<<: *class, metadata: {name: azure}, spec: {infrastructure: *azure}}
  - <<: *class
    metadata: {name: plain, namespace: classes}
    spec: {infrastructure: *azure, infrastructureNamingStrategy: {template: "{{- .cluster.name }}"}}
  - <<: *class
    metadata: {name: clever}
    spec: {infrastructure: *azure, infrastructureNamingStrategy: {template: '{{ printf "%.20s" .cluster.name }}'}}
  - <<: *class
    metadata: {name: aks}
    spec:
      controlPlane: {ref: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlaneTemplate, name: a}}
      workers:
        machinePools:
          - class: pool
            template: {infrastructure: {ref: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedMachinePoolTemplate, name: a}}}
steps:
  - create: {<<: *cluster, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, spec: {topology: {class: azure}}}
  - create: &long {<<: *cluster, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, spec: {topology: {class: azure}}}
    expect: [{rule: azure-cluster-name, level: deny, says: [ClusterClass azure, at most 38 characters]}]
  - create: *long
    dryRun: true
    lookups: {fail: not-granted}
    expect: [{rule: lookup-failed, level: warn, says: ClusterClass}]
  - create: {<<: *cluster, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, spec: {topology: {class: plain, classNamespace: classes}}}
  - create: {<<: *cluster, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, spec: {topology: {class: plain, classNamespace: classes}}}
    expect: [{rule: azure-cluster-name, level: deny, says: at most 44 characters}]
  - create: {<<: *cluster, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, spec: {topology: {class: clever}}}
  - create: {<<: *cluster, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, spec: {topology: {class: absent}}}
  # The templates may set the pool's name and the DNS prefix.
  - create: {<<: *cluster, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, spec: {topology: {class: aks, workers: {machinePools: [{class: pool, name: a}]}}}}
  - create: {<<: *cluster, metadata: {name: eu.west}, spec: {topology: {class: aks}}}
    expect: [{rule: aks-cluster-name, level: deny, says: another name}]
