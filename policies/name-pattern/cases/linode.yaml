title: A LinodeMachine's name has 32 characters at most since CAPL v0.9.8, with its random parts
policy: name-pattern
define:
  - &MachineDeployment {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
  - &KubeadmControlPlane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane}
  - &LinodeVPC {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2, kind: LinodeVPC}
steps:
  - create:
      <<: *MachineDeployment
      metadata: {name: abcdefghijabcdefghij}
      spec: {template: {spec: {infrastructureRef: {kind: LinodeMachineTemplate}}}}
  - create:
      <<: *MachineDeployment
      metadata: {name: abcdefghijabcdefghija}
      spec: {template: {spec: {infrastructureRef: {kind: LinodeMachineTemplate}}}}
    expect: [{rule: linode-worker-name, level: warn, says: v0.9.8}]
  - create:
      <<: *MachineDeployment
      metadata: {name: abcdefghijabcdefghijab}
      spec: {template: {spec: {infrastructureRef: {kind: LinodeMachineTemplate}}}, machineNaming: {template: 'md-{{ .random }}'}}
  - create:
      <<: *KubeadmControlPlane
      metadata: {name: abcdefghijabcdefghijabcdef}
      spec: {machineTemplate: {spec: {infrastructureRef: {kind: LinodeMachineTemplate}}}}
  - create:
      <<: *KubeadmControlPlane
      metadata: {name: abcdefghijabcdefghijabcdefg}
      spec: {machineTemplate: {spec: {infrastructureRef: {kind: LinodeMachineTemplate}}}}
    expect: [{rule: linode-control-plane-name, level: warn, says: v0.9.8}]
  - create:
      <<: *LinodeVPC
      metadata: {name: a-b}
  - create:
      <<: *LinodeVPC
      metadata: {name: a--b}
    expect: [{rule: linode-vpc-name, level: deny}]
  - create:
      <<: *LinodeVPC
      metadata: {name: a.b}
      spec: {vpcID: 7}
