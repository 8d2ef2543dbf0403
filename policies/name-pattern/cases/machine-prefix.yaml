title: Machines inherit the start of their owner's name, unless a template names them
policy: name-pattern
define:
  - &MachineDeployment {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
  - &MachineDeployment-v1beta1 {apiVersion: cluster.x-k8s.io/v1beta1, kind: MachineDeployment}
  - &KubeadmControlPlane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane}
  - &KubeadmControlPlane-v1beta1 {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane}
steps:
  - create:
      <<: *MachineDeployment
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
      spec: {clusterName: abcdefghijabcdefghijabcdefghij, template: {spec: {infrastructureRef: {kind: GCPMachineTemplate}}}}
  - create:
      <<: *MachineDeployment
      metadata: {name: "7workers"}
      spec: {clusterName: abcdefghijabcdefghijabcdefghij, template: {spec: {infrastructureRef: {kind: GCPMachineTemplate}}}}
    expect: [{rule: gcp-machine-prefix, level: deny, says: 'Name it "workers"'}]
  - create:
      <<: *MachineDeployment
      metadata: {name: md-1.30}
      spec: {clusterName: abcdefghijabcdefghijabcdefghij, template: {spec: {infrastructureRef: {kind: GCPMachineTemplate}}}}
    expect: [{rule: gcp-machine-prefix, level: deny}]
  - create:
      <<: *MachineDeployment
      metadata: {name: md-1.30}
      spec: {clusterName: abcdefghijabcdefghijabcdefghij, template: {spec: {infrastructureRef: {kind: GCPMachineTemplate}}}, machineNaming: {template: "md-{{ .random }}"}}
  - create:
      <<: *MachineDeployment-v1beta1
      metadata: {name: md-1.31}
      spec: {clusterName: abcdefghijabcdefghijabcdefghij, template: {spec: {infrastructureRef: {kind: GCPMachineTemplate}}}, machineNamingStrategy: {template: "md-{{ .random }}"}}
  - create:
      <<: *MachineDeployment
      metadata: {name: md-1.32}
      spec: {clusterName: abcdefghijabcdefghijabcdefghij, template: {spec: {infrastructureRef: {kind: AWSMachineTemplate}}}}
  - create:
      <<: *MachineDeployment
      metadata: {name: md-1.33}
      spec: {clusterName: abcdefghijabcdefghijabcdefghij, template: {spec: {infrastructureRef: {kind: AzureMachineTemplate}}}}
    expect: [{rule: azure-machine-prefix-dots, level: warn}]
  - create:
      <<: *KubeadmControlPlane
      metadata: {name: a.b}
      spec: {machineTemplate: {spec: {infrastructureRef: {kind: GCPMachineTemplate}}}}
    expect: [{rule: gcp-machine-prefix, level: deny}]
  - create:
      <<: *KubeadmControlPlane-v1beta1
      metadata: {name: a.b}
      spec: {machineTemplate: {infrastructureRef: {kind: GCPMachineTemplate}}}
    expect: [{rule: gcp-machine-prefix, level: deny}]
  - create:
      <<: *KubeadmControlPlane
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefg.b}
      spec: {machineTemplate: {spec: {infrastructureRef: {kind: GCPMachineTemplate}}}}
    expect: [{rule: gcp-machine-prefix, level: deny}]
  # The dot is the 59th character, which is cut.
  - create:
      <<: *KubeadmControlPlane
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefgh.b}
      spec: {machineTemplate: {spec: {infrastructureRef: {kind: GCPMachineTemplate}}}}
