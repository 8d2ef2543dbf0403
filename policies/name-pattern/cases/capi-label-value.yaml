title: A Cluster's and a MachineDeployment's name fit a label; other kinds' are hashed
policy: name-pattern
define:
  - &Cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &MachineDeployment {apiVersion: cluster.x-k8s.io/v1beta1, kind: MachineDeployment}
  - &MachineSet {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineSet}
  - &KubeadmControlPlane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane}
  - &MachinePool {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachinePool}
steps:
  - create:
      <<: *Cluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
  - create:
      <<: *Cluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
    expect: [{rule: capi-label-value, level: deny, says: "1 over the limit"}]
  - create:
      <<: *MachineDeployment
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
  - create:
      <<: *MachineDeployment
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
    expect: [{rule: capi-label-value, level: deny, says: "1 over the limit"}]
  - create:
      <<: *MachineSet
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
  - create:
      <<: *KubeadmControlPlane
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
  - create:
      <<: *MachinePool
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
