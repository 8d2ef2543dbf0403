title: Presets can be switched off by provider or singly
policy: name-pattern
settings: {disablePresets: [azure], levels: {gcp-instance-name: "off"}}
define:
  - &AzureManagedControlPlane {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlane}
  - &GCPMachine {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPMachine}
  - &GCPManagedMachinePool {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPManagedMachinePool}
steps:
  - create: {<<: *AzureManagedControlPlane, metadata: {name: a.b}}
  - create: {<<: *GCPMachine, metadata: {name: a.b}}
  - create: {<<: *GCPManagedMachinePool, metadata: {name: a.b}}
    expect: [{rule: gke-node-pool-name, level: deny}]
