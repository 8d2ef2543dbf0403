title: Crossplane's clusters and pools are judged by their external name
policy: name-pattern
steps:
  - create: {apiVersion: container.gcp.upbound.io/v1beta1, kind: Cluster, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  - create: {apiVersion: container.gcp.upbound.io/v1beta1, kind: Cluster, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
    expect: [{rule: crossplane-gke-cluster-name, level: deny}]
  - create: {apiVersion: container.gcp.upbound.io/v1beta1, kind: Cluster, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, annotations: {crossplane.io/external-name: short}}}
  - create: {apiVersion: container.gcp.upbound.io/v1beta1, kind: Cluster, metadata: {name: short, annotations: {crossplane.io/external-name: 7up}}}
    expect: [{rule: crossplane-gke-cluster-name, level: deny}]
  - create: {apiVersion: container.gcp.upbound.io/v1beta1, kind: NodePool, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  - create: {apiVersion: container.gcp.upbound.io/v1beta1, kind: NodePool, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
    expect: [{rule: crossplane-gke-node-pool-name, level: deny}]
  - create: {apiVersion: eks.aws.m.upbound.io/v1beta1, kind: Cluster, metadata: {name: prod-eu}}
  - create: {apiVersion: eks.aws.m.upbound.io/v1beta1, kind: Cluster, metadata: {name: prod.eu}}
    expect: [{rule: crossplane-eks-cluster-name, level: deny}]
  - create: {apiVersion: eks.aws.m.upbound.io/v1beta1, kind: NodeGroup, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  - create: {apiVersion: eks.aws.m.upbound.io/v1beta1, kind: NodeGroup, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
    expect: [{rule: crossplane-eks-node-group-name, level: deny}]
  - create: {apiVersion: containerservice.azure.upbound.io/v1beta2, kind: KubernetesCluster, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  - create: {apiVersion: containerservice.azure.upbound.io/v1beta2, kind: KubernetesCluster, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
    expect: [{rule: crossplane-aks-cluster-name, level: deny}]
  - create: {apiVersion: containerservice.azure.upbound.io/v1beta2, kind: KubernetesClusterNodePool, metadata: {name: aaaaaaaaaaaa}}
  - create: {apiVersion: containerservice.azure.upbound.io/v1beta2, kind: KubernetesClusterNodePool, metadata: {name: aaaaaaaaaaaaa}}
    expect: [{rule: crossplane-aks-node-pool-name, level: deny}]
  - create: {apiVersion: containerservice.azure.upbound.io/v1beta2, kind: KubernetesClusterNodePool, metadata: {name: aaaaaa}, spec: {forProvider: {osType: Windows}}}
  - create: {apiVersion: containerservice.azure.upbound.io/v1beta2, kind: KubernetesClusterNodePool, metadata: {name: aaaaaaa}, spec: {forProvider: {osType: Windows}}}
    expect: [{rule: crossplane-aks-windows-node-pool-name, level: deny}]
