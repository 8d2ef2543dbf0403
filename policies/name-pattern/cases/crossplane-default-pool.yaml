title: The default pool inside Crossplane's AKS cluster has a pool's limits, unless it is only observed
policy: name-pattern
define:
  - &AKS {apiVersion: containerservice.azure.upbound.io/v1beta2, kind: KubernetesCluster}
  - &AKS-namespaced {apiVersion: containerservice.azure.m.upbound.io/v1beta1, kind: KubernetesCluster}
  - &AKS-v1beta1 {apiVersion: containerservice.azure.upbound.io/v1beta1, kind: KubernetesCluster}
steps:
  - create:
      <<: *AKS
      metadata: {name: demo-1}
      spec: {forProvider: {defaultNodePool: {name: abcdefghijab}}}
  - create:
      <<: *AKS
      metadata: {name: demo-2}
      spec: {forProvider: {defaultNodePool: {name: abcdefghijabc}}}
    expect: [{rule: crossplane-aks-default-pool-name, level: deny}]
  - create:
      <<: *AKS-namespaced
      metadata: {name: demo-3}
      spec: {forProvider: {defaultNodePool: {temporaryNameForRotation: temp}}}
  - create:
      <<: *AKS-namespaced
      metadata: {name: demo-4}
      spec: {forProvider: {defaultNodePool: {temporaryNameForRotation: temp-pool}}}
    expect: [{rule: crossplane-aks-default-pool-name, level: deny}]
  - create:
      <<: *AKS-v1beta1
      metadata: {name: demo-5}
      spec: {forProvider: {defaultNodePool: [{name: abcdefghijab}]}}
  - create:
      <<: *AKS-v1beta1
      metadata: {name: demo-6}
      spec: {forProvider: {defaultNodePool: [{name: abcdefghijabc}]}}
    expect: [{rule: crossplane-aks-default-pool-name-v1beta1, level: deny}]
  - create:
      <<: *AKS
      metadata: {name: demo-7}
      spec: {managementPolicies: ['*'], forProvider: {defaultNodePool: {name: system-pool}}}
    expect: [{rule: crossplane-aks-default-pool-name, level: deny}]
  - create:
      <<: *AKS
      metadata: {name: demo-8}
      spec: {managementPolicies: [Observe, Create], forProvider: {defaultNodePool: {name: system-pool}}}
    expect: [{rule: crossplane-aks-default-pool-name, level: deny}]
  - create:
      <<: *AKS
      metadata: {name: demo-9}
      spec: {managementPolicies: [Observe], forProvider: {defaultNodePool: {name: system-pool}}}
  - create:
      <<: *AKS
      metadata: {name: demo-10}
      spec: {managementPolicies: [Observe, Update], forProvider: {defaultNodePool: {name: system-pool}}}
