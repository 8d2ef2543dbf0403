title: RKE2, k3s and Talos name a machine after its template, and not after the control plane
policy: name-pattern
define:
  - &RKE2ControlPlane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: RKE2ControlPlane}
  - &KThreesControlPlane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KThreesControlPlane}
  - &TalosControlPlane {apiVersion: controlplane.cluster.x-k8s.io/v1alpha3, kind: TalosControlPlane}
steps:
  - create:
      <<: *RKE2ControlPlane
      metadata: {name: demo-1}
      spec: {machineTemplate: {spec: {infrastructureRef: {kind: GCPMachineTemplate, name: cp-1-30}}}}
  - create:
      <<: *RKE2ControlPlane
      metadata: {name: demo-2}
      spec: {machineTemplate: {spec: {infrastructureRef: {kind: GCPMachineTemplate, name: cp-1.30}}}}
    expect: [{rule: gcp-machine-template-name, level: deny}]
  - create:
      <<: *KThreesControlPlane
      metadata: {name: demo-3}
      spec: {machineTemplate: {infrastructureRef: {kind: GCPMachineTemplate, name: cp-1-30}}}
  - create:
      <<: *KThreesControlPlane
      metadata: {name: demo-4}
      spec: {machineTemplate: {infrastructureRef: {kind: GCPMachineTemplate, name: cp-1.30}}}
    expect: [{rule: gcp-machine-template-name, level: deny}]
  - create:
      <<: *TalosControlPlane
      metadata: {name: demo-5}
      spec: {infrastructureTemplate: {kind: GCPMachineTemplate, name: cp-1-30}}
  - create:
      <<: *TalosControlPlane
      metadata: {name: demo-6}
      spec: {infrastructureTemplate: {kind: GCPMachineTemplate, name: cp-1.30}}
    expect: [{rule: gcp-machine-template-name, level: deny}]
  - create:
      <<: *RKE2ControlPlane
      metadata: {name: 7.cp}
      spec: {machineTemplate: {spec: {infrastructureRef: {kind: GCPMachineTemplate, name: cp}}}}
  - create:
      <<: *RKE2ControlPlane
      metadata: {name: demo-8}
      spec: {machineTemplate: {spec: {infrastructureRef: {kind: AWSMachineTemplate, name: cp-1.30}}}}
  - create:
      <<: *RKE2ControlPlane
      metadata: {name: demo-9}
      spec: {machineTemplate: {spec: {infrastructureRef: {kind: AzureMachineTemplate, name: a-b}}}}
  - create:
      <<: *RKE2ControlPlane
      metadata: {name: demo-10}
      spec: {machineTemplate: {spec: {infrastructureRef: {kind: AzureMachineTemplate, name: a.b}}}}
    expect: [{rule: azure-machine-template-dots, level: warn}]
  - create:
      <<: *TalosControlPlane
      metadata: {name: demo-11}
      spec: {infrastructureTemplate: {kind: IBMVPCMachineTemplate, name: cp7}}
  - create:
      <<: *TalosControlPlane
      metadata: {name: demo-12}
      spec: {infrastructureTemplate: {kind: IBMVPCMachineTemplate, name: 7cp}}
    expect: [{rule: ibm-machine-template-name, level: deny}]
  - create:
      <<: *KThreesControlPlane
      metadata: {name: demo-13}
      spec: {machineTemplate: {infrastructureRef: {kind: LinodeMachineTemplate, name: abcdefghijabcdefghijabcdef}}}
  - create:
      <<: *KThreesControlPlane
      metadata: {name: demo-14}
      spec: {machineTemplate: {infrastructureRef: {kind: LinodeMachineTemplate, name: abcdefghijabcdefghijabcdefg}}}
    expect: [{rule: linode-machine-template-name, level: warn}]
