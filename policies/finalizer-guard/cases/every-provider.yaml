title: A person who strips any provider's finalizer from a deleting object is denied
policy: finalizer-guard
define:
  - &going {name: a, deletionTimestamp: 2025-12-31T23:00:00Z}
  - &stripped {metadata: {name: a, finalizers: null}}
  - &GCPMachine {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPMachine}
  - &AWSManagedMachinePool {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSManagedMachinePool}
  - &AzureMachinePool {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachinePool}
  - &HCloudMachine {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: HCloudMachine}
  - &NewCloudVolume {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1, kind: NewCloudVolume}
  - &VSphereCluster {apiVersion: vmware.infrastructure.cluster.x-k8s.io/v1beta1, kind: VSphereCluster}
  - &AWSManagedControlPlane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: AWSManagedControlPlane}
  - &HostedControlPlane {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane}
  - &ClusterDeployment {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment}
  - &NodeClaim {apiVersion: karpenter.sh/v1, kind: NodeClaim}
  - &Node {apiVersion: v1, kind: Node}
  - &EC2NodeClass {apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass}
  - &BareMetalHost {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost}
cluster:
  - {<<: *GCPMachine, metadata: {<<: *going, finalizers: [gcpmachine.infrastructure.cluster.x-k8s.io]}}
  - {<<: *AWSManagedMachinePool, metadata: {<<: *going, finalizers: [awsmanagedmachinepools.infrastructure.cluster.x-k8s.io]}}
  - {<<: *AzureMachinePool, metadata: {<<: *going, finalizers: [machinepool.cluster.x-k8s.io]}}
  - {<<: *HCloudMachine, metadata: {<<: *going, finalizers: [infrastructure.cluster.x-k8s.io/hcloudmachine]}}
  - {<<: *NewCloudVolume, metadata: {<<: *going, finalizers: [disks.infrastructure.cluster.x-k8s.io]}}
  - {<<: *VSphereCluster, metadata: {<<: *going, finalizers: [vspherecluster.vmware.infrastructure.cluster.x-k8s.io]}}
  - {<<: *AWSManagedControlPlane, metadata: {<<: *going, finalizers: [awsmanagedcontrolplane.controlplane.cluster.x-k8s.io]}}
  - {<<: *HostedControlPlane, metadata: {<<: *going, finalizers: [hypershift.openshift.io/finalizer]}}
  - {<<: *ClusterDeployment, metadata: {<<: *going, finalizers: [hive.openshift.io/deprovision]}}
  - {<<: *NodeClaim, metadata: {<<: *going, finalizers: [karpenter.sh/termination]}}
  - {<<: *Node, metadata: {<<: *going, finalizers: [karpenter.sh/termination]}}
  - {<<: *EC2NodeClass, metadata: {<<: *going, finalizers: [karpenter.k8s.aws/termination]}}
  - {<<: *BareMetalHost, metadata: {<<: *going, finalizers: [baremetalhost.metal3.io]}}
steps:
  - patch: {<<: [*GCPMachine, *stripped]}
    expect: [{rule: finalizer-stripped, level: deny, says: ["the instance", kubectl annotate]}]
  - patch: {<<: [*AWSManagedMachinePool, *stripped]}
    expect: [{rule: finalizer-stripped, level: deny, says: ["the pool's instances", kubectl annotate]}]
  - patch: {<<: [*AzureMachinePool, *stripped]}
    expect: [{rule: finalizer-stripped, level: deny, says: ["the scale set", kubectl annotate]}]
  - patch: {<<: [*HCloudMachine, *stripped]}
    expect: [{rule: finalizer-stripped, level: deny, says: ["the instance", kubectl annotate]}]
  - patch: {<<: [*NewCloudVolume, *stripped]}
    expect: [{rule: finalizer-stripped, level: deny, says: ["what its provider has made", kubectl annotate]}]
  - patch: {<<: [*VSphereCluster, *stripped]}
    expect: [{rule: finalizer-stripped, level: deny, says: ["network", kubectl annotate]}]
  - patch: {<<: [*AWSManagedControlPlane, *stripped]}
    expect: [{rule: finalizer-stripped, level: deny, says: ["the EKS cluster", kubectl annotate]}]
  - patch: {<<: [*HostedControlPlane, *stripped]}
    expect: [{rule: finalizer-stripped, level: deny, says: ["hosted cluster", kubectl annotate]}]
  - patch: {<<: [*ClusterDeployment, *stripped]}
    expect: [{rule: finalizer-stripped, level: deny, says: ["the whole cluster", kubectl annotate]}]
  - patch: {<<: [*NodeClaim, *stripped]}
    expect: [{rule: finalizer-stripped, level: deny, says: ["the instance", kubectl annotate]}]
  - patch: {<<: [*Node, *stripped]}
    expect: [{rule: finalizer-stripped, level: deny, says: ["undrained", kubectl annotate]}]
  - patch: {<<: [*EC2NodeClass, *stripped]}
    expect: [{rule: finalizer-stripped, level: deny, says: ["instance profile", kubectl annotate]}]
  - patch: {<<: [*BareMetalHost, *stripped]}
    expect: [{rule: finalizer-stripped, level: deny, says: ["not wiped", kubectl annotate]}]
