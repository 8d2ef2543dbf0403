# generated: rules
rules:
  # azure
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1beta1]
    resources: [azuremanagedcontrolplanes]
    operations: [CREATE, UPDATE]
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1beta1]
    resources: [azuremanagedmachinepools]
    operations: [CREATE, UPDATE]
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1alpha1]
    resources: [azureasomanagedcontrolplanes]
    operations: [CREATE, UPDATE]
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1beta1]
    resources: [azureasomanagedcontrolplanes]
    operations: [CREATE, UPDATE]
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1alpha1]
    resources: [azureasomanagedmachinepools]
    operations: [CREATE, UPDATE]
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1beta1]
    resources: [azureasomanagedmachinepools]
    operations: [CREATE, UPDATE]
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1alpha1]
    resources: [azureasomanagedclusters]
    operations: [CREATE, UPDATE]
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1beta1]
    resources: [azureasomanagedclusters]
    operations: [CREATE, UPDATE]
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1beta1]
    resources: [azureclusters]
    operations: [CREATE, UPDATE]
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1beta1]
    resources: [azuremachines]
    operations: [CREATE, UPDATE]
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1beta1]
    resources: [azuremachinepools]
    operations: [CREATE, UPDATE]
  # aws
  - apiGroups: ["controlplane.cluster.x-k8s.io"]
    apiVersions: [v1beta2]
    resources: [awsmanagedcontrolplanes]
    operations: [CREATE, UPDATE]
  - apiGroups: ["controlplane.cluster.x-k8s.io"]
    apiVersions: [v1beta2]
    resources: [rosacontrolplanes]
    operations: [CREATE, UPDATE]
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1beta2]
    resources: [awsmanagedmachinepools]
    operations: [CREATE, UPDATE]
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1beta2]
    resources: [awsfargateprofiles]
    operations: [CREATE, UPDATE]
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1beta2]
    resources: [awsclusters]
    operations: [CREATE, UPDATE]
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1beta2]
    resources: [rosamachinepools]
    operations: [CREATE, UPDATE]
  # gcp
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1beta1]
    resources: [gcpmanagedcontrolplanes]
    operations: [CREATE, UPDATE]
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1beta1]
    resources: [gcpmanagedmachinepools]
    operations: [CREATE, UPDATE]
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1beta1]
    resources: [gcpmanagedclusters]
    operations: [CREATE, UPDATE]
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1beta1]
    resources: [gcpclusters]
    operations: [CREATE, UPDATE]
  - apiGroups: ["infrastructure.cluster.x-k8s.io"]
    apiVersions: [v1beta1]
    resources: [gcpmachines]
    operations: [CREATE]
  # hypershift
  - apiGroups: ["hypershift.openshift.io"]
    apiVersions: [v1beta1]
    resources: [hostedclusters]
    operations: [CREATE, UPDATE]
  - apiGroups: ["hypershift.openshift.io"]
    apiVersions: [v1beta1]
    resources: [nodepools]
    operations: [CREATE]
  # cluster-api
  - apiGroups: ["cluster.x-k8s.io"]
    apiVersions: [v1beta1]
    resources: [clusters]
    operations: [CREATE, UPDATE]
  - apiGroups: ["cluster.x-k8s.io"]
    apiVersions: [v1beta2]
    resources: [clusters]
    operations: [CREATE, UPDATE]
  - apiGroups: ["cluster.x-k8s.io"]
    apiVersions: [v1beta1]
    resources: [machinedeployments]
    operations: [CREATE, UPDATE]
  - apiGroups: ["cluster.x-k8s.io"]
    apiVersions: [v1beta2]
    resources: [machinedeployments]
    operations: [CREATE, UPDATE]
  - apiGroups: ["controlplane.cluster.x-k8s.io"]
    apiVersions: [v1beta1]
    resources: [kubeadmcontrolplanes]
    operations: [CREATE, UPDATE]
  - apiGroups: ["controlplane.cluster.x-k8s.io"]
    apiVersions: [v1beta2]
    resources: [kubeadmcontrolplanes]
    operations: [CREATE, UPDATE]
  # kubernetes
  - apiGroups: ["apps"]
    apiVersions: [v1]
    resources: [statefulsets]
    operations: [CREATE]
# end generated
mutating: false
backgroundAudit: true
executionMode: kubewarden-wapc
contextAwareResources:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster}
  - {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster}
  - {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
  - {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlane}
  - {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster}
  - {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: AWSManagedControlPlane}
  - {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPCluster}
  - {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPManagedCluster}
hostCapabilities:
  - kubernetes/get_resource
  - kubernetes/list_resources_all
annotations:
  io.artifacthub.displayName: Name pattern
  io.artifacthub.resources: Cluster, MachineDeployment, HostedCluster, NodePool, StatefulSet
  io.artifacthub.keywords: names, cluster-api, hypershift, aks, eks, gke
  io.kubewarden.policy.title: name-pattern
  io.kubewarden.policy.version: 0.1.0
  io.kubewarden.policy.description: Refuses a name that a cloud would refuse later
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.severity: medium
