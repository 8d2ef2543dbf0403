title: A KamajiControlPlane's name is an RFC 1035 label, unless it runs in another cluster
policy: name-pattern
define:
  - &KamajiControlPlane {apiVersion: controlplane.cluster.x-k8s.io/v1alpha2, kind: KamajiControlPlane}
steps:
  - create:
      <<: *KamajiControlPlane
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
  - create:
      <<: *KamajiControlPlane
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
    expect: [{rule: kamaji-control-plane-name, level: deny}]
  - create:
      <<: *KamajiControlPlane
      metadata: {name: cp7}
  - create:
      <<: *KamajiControlPlane
      metadata: {name: 7cp}
    expect: [{rule: kamaji-control-plane-name, level: deny}]
  - create:
      <<: *KamajiControlPlane
      metadata: {name: 7.cp}
      spec: {deployment: {externalClusterReference: {deploymentNamespace: tenants}}}
