# Written by `make generate`. Do not edit.
annotations:
  io.artifacthub.displayName: Name pattern
  io.artifacthub.keywords: names, cluster-api, hypershift, aks, eks, gke
  io.artifacthub.resources: AWSCluster, AWSClusterRoleIdentity, AWSFargateProfile, AWSMachinePool, AWSManagedControlPlane, AWSManagedMachinePool, AzureASOManagedCluster, AzureASOManagedControlPlane, AzureASOManagedMachinePool, AzureCluster, AzureMachine, AzureMachinePool, AzureManagedControlPlane, AzureManagedMachinePool, Cluster, GCPCluster, GCPMachine, GCPMachinePool, GCPManagedCluster, GCPManagedControlPlane, GCPManagedMachinePool, HCloudMachine, HetznerCluster, HostedCluster, IBMPowerVSCluster, IBMVPCCluster, IBMVPCMachine, KThreesControlPlane, KamajiControlPlane, KubeadmControlPlane, KubernetesCluster, KubernetesClusterNodePool, KubevirtCluster, KubevirtMachine, LinodeVPC, MachineDeployment, NodeGroup, NodePool, RKE2ControlPlane, ROSAControlPlane, ROSAMachinePool, ROSANetwork, StatefulSet, TalosControlPlane
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.description: Refuses a name that a cloud would refuse later
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.severity: medium
  io.kubewarden.policy.title: name-pattern
  io.kubewarden.policy.version: "0.2.0"
backgroundAudit: true
contextAwareResources:
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: Cluster
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: ClusterClass
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: ClusterClass
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: AWSManagedControlPlane
  - apiVersion: hypershift.openshift.io/v1beta1
    kind: HostedCluster
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtCluster
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureCluster
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureManagedControlPlane
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPCluster
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: IBMVPCCluster
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSClusterRoleIdentity
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: IBMVPCCluster
  - apiVersion: v1
    kind: Namespace
executionMode: kubewarden-wapc
hostCapabilities:
  - kubernetes/can_i
  - kubernetes/get_resource
  - kubernetes/list_resources_all
mutating: false
policyType: kubernetes
protocolVersion: v1
rules:
  - apiGroups:
      - apps
    apiVersions:
      - v1
    operations:
      - CREATE
    resources:
      - statefulsets
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - clusters
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - clusters
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - machinedeployments
  - apiGroups:
      - cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - machinedeployments
  - apiGroups:
      - container.gcp.m.upbound.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - clusters
  - apiGroups:
      - container.gcp.m.upbound.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - nodepools
  - apiGroups:
      - container.gcp.upbound.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - clusters
  - apiGroups:
      - container.gcp.upbound.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - clusters
  - apiGroups:
      - container.gcp.upbound.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - nodepools
  - apiGroups:
      - container.gcp.upbound.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - nodepools
  - apiGroups:
      - containerservice.azure.m.upbound.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - kubernetesclusternodepools
  - apiGroups:
      - containerservice.azure.m.upbound.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - kubernetesclusters
  - apiGroups:
      - containerservice.azure.upbound.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - kubernetesclusternodepools
  - apiGroups:
      - containerservice.azure.upbound.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - kubernetesclusternodepools
  - apiGroups:
      - containerservice.azure.upbound.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - kubernetesclusters
  - apiGroups:
      - containerservice.azure.upbound.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - kubernetesclusters
  - apiGroups:
      - controlplane.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - awsmanagedcontrolplanes
  - apiGroups:
      - controlplane.cluster.x-k8s.io
    apiVersions:
      - v1alpha1
    operations:
      - CREATE
      - UPDATE
    resources:
      - kamajicontrolplanes
  - apiGroups:
      - controlplane.cluster.x-k8s.io
    apiVersions:
      - v1alpha2
    operations:
      - CREATE
      - UPDATE
    resources:
      - kamajicontrolplanes
  - apiGroups:
      - controlplane.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - kthreescontrolplanes
  - apiGroups:
      - controlplane.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - kthreescontrolplanes
  - apiGroups:
      - controlplane.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - kubeadmcontrolplanes
  - apiGroups:
      - controlplane.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - kubeadmcontrolplanes
  - apiGroups:
      - controlplane.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - rke2controlplanes
  - apiGroups:
      - controlplane.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - rke2controlplanes
  - apiGroups:
      - controlplane.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - rosacontrolplanes
  - apiGroups:
      - controlplane.cluster.x-k8s.io
    apiVersions:
      - v1alpha3
    operations:
      - CREATE
      - UPDATE
    resources:
      - taloscontrolplanes
  - apiGroups:
      - eks.aws.m.upbound.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - clusters
  - apiGroups:
      - eks.aws.m.upbound.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - nodegroups
  - apiGroups:
      - eks.aws.upbound.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - clusters
  - apiGroups:
      - eks.aws.upbound.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - clusters
  - apiGroups:
      - eks.aws.upbound.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - nodegroups
  - apiGroups:
      - eks.aws.upbound.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - nodegroups
  - apiGroups:
      - hypershift.openshift.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - hostedclusters
  - apiGroups:
      - hypershift.openshift.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - nodepools
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - awsclusterroleidentities
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - awsclusters
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - awsfargateprofiles
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - awsmachinepools
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - awsmanagedmachinepools
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1alpha1
    operations:
      - CREATE
      - UPDATE
    resources:
      - azureasomanagedclusters
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - azureasomanagedclusters
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1alpha1
    operations:
      - CREATE
      - UPDATE
    resources:
      - azureasomanagedcontrolplanes
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - azureasomanagedcontrolplanes
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1alpha1
    operations:
      - CREATE
      - UPDATE
    resources:
      - azureasomanagedmachinepools
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - azureasomanagedmachinepools
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - azureclusters
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - azuremachinepools
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - azuremachines
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - azuremanagedcontrolplanes
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - azuremanagedmachinepools
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - gcpclusters
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - gcpmachinepools
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - gcpmachines
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - gcpmanagedclusters
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - gcpmanagedcontrolplanes
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - gcpmanagedmachinepools
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
    resources:
      - hcloudmachines
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
    resources:
      - hcloudmachines
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - hetznerclusters
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - hetznerclusters
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - ibmpowervsclusters
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta3
    operations:
      - CREATE
      - UPDATE
    resources:
      - ibmpowervsclusters
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
      - UPDATE
    resources:
      - ibmvpcclusters
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - ibmvpcclusters
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta1
    operations:
      - CREATE
    resources:
      - ibmvpcmachines
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
    resources:
      - ibmvpcmachines
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1alpha1
    operations:
      - CREATE
      - UPDATE
    resources:
      - kubevirtclusters
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1alpha1
    operations:
      - CREATE
    resources:
      - kubevirtmachines
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1alpha2
    operations:
      - CREATE
      - UPDATE
    resources:
      - linodevpcs
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - rosamachinepools
  - apiGroups:
      - infrastructure.cluster.x-k8s.io
    apiVersions:
      - v1beta2
    operations:
      - CREATE
      - UPDATE
    resources:
      - rosanetworks
  - apiGroups:
      - karpenter.sh
    apiVersions:
      - v1
    operations:
      - CREATE
      - UPDATE
    resources:
      - nodepools
  - apiGroups:
      - management.cattle.io
    apiVersions:
      - v3
    operations:
      - CREATE
      - UPDATE
    resources:
      - clusters
  - apiGroups:
      - provisioning.cattle.io
    apiVersions:
      - v1
    operations:
      - CREATE
      - UPDATE
    resources:
      - clusters
