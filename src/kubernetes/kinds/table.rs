//! The table: a row for each kind that a rule knows, under its API group.

use super::Kind;
use super::Scope::*;
use super::Subresource::*;

macro_rules! table {
    ($($group:literal {$(
        $constant:ident: $name:ident, [$($version:ident),+], $scope:ident, [$($subresource:ident),*];
    )*})*) => {
        $($(
            #[doc = concat!("The kind `", stringify!($name), "`.")]
            pub const $constant: Kind = Kind {
                group: $group,
                name: stringify!($name),
                group_kind: without_empty_group(concat!($group, "/", stringify!($name))),
                api_versions: &[$(without_empty_group(concat!($group, "/", stringify!($version)))),+],
                scope: $scope,
                subresources: &[$($subresource),*],
            };
        )*)*

        /// Every row of the table.
        pub const ALL: &[Kind] = &[$($($constant,)*)*];
    };
}

// The versions go from the oldest to the newest.
table! {
    "" {
        NAMESPACE: Namespace, [v1], Cluster, [Status, Finalize];
        NODE: Node, [v1], Cluster, [Status];
        PERSISTENT_VOLUME_CLAIM: PersistentVolumeClaim, [v1], Namespaced, [Status];
        POD: Pod, [v1], Namespaced, [Status];
        SECRET: Secret, [v1], Namespaced, [];
        SERVICE: Service, [v1], Namespaced, [Status];
    }
    "admissionregistration.k8s.io" {
        VALIDATING_ADMISSION_POLICY_BINDING: ValidatingAdmissionPolicyBinding, [v1], Cluster, [];
    }
    "apiextensions.k8s.io" {
        CUSTOM_RESOURCE_DEFINITION: CustomResourceDefinition, [v1], Cluster, [Status];
    }
    "apiregistration.k8s.io" {
        API_SERVICE: APIService, [v1], Cluster, [Status];
    }
    "apps" {
        DAEMON_SET: DaemonSet, [v1], Namespaced, [Status];
        DEPLOYMENT: Deployment, [v1], Namespaced, [Status, Scale];
        REPLICA_SET: ReplicaSet, [v1], Namespaced, [Status, Scale];
        STATEFUL_SET: StatefulSet, [v1], Namespaced, [Status, Scale];
    }
    "autoscaling" {
        HORIZONTAL_POD_AUTOSCALER: HorizontalPodAutoscaler, [v2], Namespaced, [Status];
    }
    "batch" {
        CRON_JOB: CronJob, [v1], Namespaced, [Status];
        JOB: Job, [v1], Namespaced, [Status];
    }
    "policy" {
        POD_DISRUPTION_BUDGET: PodDisruptionBudget, [v1], Namespaced, [Status];
    }

    "addons.cluster.x-k8s.io" {
        HELM_CHART_PROXY: HelmChartProxy, [v1alpha1], Namespaced, [Status];
    }
    "cluster.x-k8s.io" {
        CLUSTER: Cluster, [v1beta1, v1beta2], Namespaced, [Status];
        CLUSTER_CLASS: ClusterClass, [v1beta1, v1beta2], Namespaced, [Status];
        MACHINE: Machine, [v1beta1, v1beta2], Namespaced, [Status];
        MACHINE_DEPLOYMENT: MachineDeployment, [v1beta1, v1beta2], Namespaced, [Status, Scale];
        MACHINE_HEALTH_CHECK: MachineHealthCheck, [v1beta1, v1beta2], Namespaced, [Status];
        MACHINE_POOL: MachinePool, [v1beta1, v1beta2], Namespaced, [Status, Scale];
        MACHINE_SET: MachineSet, [v1beta1, v1beta2], Namespaced, [Status, Scale];
    }
    "controlplane.cluster.x-k8s.io" {
        AWS_MANAGED_CONTROL_PLANE: AWSManagedControlPlane, [v1beta2], Namespaced, [Status];
        K3S_CONTROL_PLANE: KThreesControlPlane, [v1beta1, v1beta2], Namespaced, [Status, Scale];
        KAMAJI_CONTROL_PLANE: KamajiControlPlane, [v1alpha1, v1alpha2], Namespaced, [Status, Scale];
        KUBEADM_CONTROL_PLANE: KubeadmControlPlane, [v1beta1, v1beta2], Namespaced, [Status, Scale];
        RKE2_CONTROL_PLANE: RKE2ControlPlane, [v1beta1, v1beta2], Namespaced, [Status];
        ROSA_CONTROL_PLANE: ROSAControlPlane, [v1beta2], Namespaced, [Status];
        TALOS_CONTROL_PLANE: TalosControlPlane, [v1alpha3], Namespaced, [Status, Scale];
    }
    "infrastructure.cluster.x-k8s.io" {
        AWS_CLUSTER: AWSCluster, [v1beta2], Namespaced, [Status];
        AWS_CLUSTER_ROLE_IDENTITY: AWSClusterRoleIdentity, [v1beta2], Cluster, [];
        AWS_FARGATE_PROFILE: AWSFargateProfile, [v1beta2], Namespaced, [Status];
        AWS_MACHINE: AWSMachine, [v1beta2], Namespaced, [Status];
        AWS_MACHINE_POOL: AWSMachinePool, [v1beta2], Namespaced, [Status];
        AWS_MANAGED_MACHINE_POOL: AWSManagedMachinePool, [v1beta2], Namespaced, [Status];
        AZURE_ASO_MANAGED_CLUSTER: AzureASOManagedCluster, [v1alpha1, v1beta1], Namespaced, [Status];
        AZURE_ASO_MANAGED_CONTROL_PLANE: AzureASOManagedControlPlane, [v1alpha1, v1beta1], Namespaced, [Status];
        AZURE_ASO_MANAGED_MACHINE_POOL: AzureASOManagedMachinePool, [v1alpha1, v1beta1], Namespaced, [Status];
        AZURE_CLUSTER: AzureCluster, [v1beta1], Namespaced, [Status];
        AZURE_MACHINE: AzureMachine, [v1beta1], Namespaced, [Status];
        AZURE_MACHINE_POOL: AzureMachinePool, [v1beta1], Namespaced, [Status];
        AZURE_MANAGED_CONTROL_PLANE: AzureManagedControlPlane, [v1beta1], Namespaced, [Status];
        AZURE_MANAGED_MACHINE_POOL: AzureManagedMachinePool, [v1beta1], Namespaced, [Status];
        GCP_CLUSTER: GCPCluster, [v1beta1], Namespaced, [Status];
        GCP_MACHINE: GCPMachine, [v1beta1], Namespaced, [Status];
        GCP_MACHINE_POOL: GCPMachinePool, [v1beta1], Namespaced, [Status];
        GCP_MANAGED_CLUSTER: GCPManagedCluster, [v1beta1], Namespaced, [Status];
        GCP_MANAGED_CONTROL_PLANE: GCPManagedControlPlane, [v1beta1], Namespaced, [Status];
        GCP_MANAGED_MACHINE_POOL: GCPManagedMachinePool, [v1beta1], Namespaced, [Status];
        HCLOUD_MACHINE: HCloudMachine, [v1beta1, v1beta2], Namespaced, [Status];
        HETZNER_CLUSTER: HetznerCluster, [v1beta1, v1beta2], Namespaced, [Status];
        IBM_POWER_VS_CLUSTER: IBMPowerVSCluster, [v1beta2, v1beta3], Namespaced, [Status];
        IBM_VPC_CLUSTER: IBMVPCCluster, [v1beta1, v1beta2], Namespaced, [Status];
        IBM_VPC_MACHINE: IBMVPCMachine, [v1beta1, v1beta2], Namespaced, [Status];
        KUBEVIRT_CLUSTER: KubevirtCluster, [v1alpha1], Namespaced, [Status];
        KUBEVIRT_MACHINE: KubevirtMachine, [v1alpha1], Namespaced, [Status];
        LINODE_BUCKET: LinodeObjectStorageBucket, [v1alpha2], Namespaced, [Status];
        LINODE_BUCKET_KEY: LinodeObjectStorageKey, [v1alpha2], Namespaced, [Status];
        LINODE_CLUSTER: LinodeCluster, [v1alpha2], Namespaced, [Status];
        LINODE_FIREWALL: LinodeFirewall, [v1alpha2], Namespaced, [Status];
        LINODE_MACHINE: LinodeMachine, [v1alpha2], Namespaced, [Status];
        LINODE_PLACEMENT_GROUP: LinodePlacementGroup, [v1alpha2], Namespaced, [Status];
        LINODE_VPC: LinodeVPC, [v1alpha2], Namespaced, [Status];
        ROSA_MACHINE_POOL: ROSAMachinePool, [v1beta2], Namespaced, [Status];
        ROSA_NETWORK: ROSANetwork, [v1beta2], Namespaced, [Status];
    }
    "hypershift.openshift.io" {
        AWS_ENDPOINT_SERVICE: AWSEndpointService, [v1beta1], Namespaced, [Status];
        HOSTED_CLUSTER: HostedCluster, [v1beta1], Namespaced, [Status];
        HOSTED_CONTROL_PLANE: HostedControlPlane, [v1beta1], Namespaced, [Status];
        NODE_POOL: NodePool, [v1beta1], Namespaced, [Status, Scale];
    }
    "kamaji.clastix.io" {
        TENANT_CONTROL_PLANE: TenantControlPlane, [v1alpha1], Namespaced, [Status, Scale];
    }
    "karpenter.k8s.aws" {
        EC2_NODE_CLASS: EC2NodeClass, [v1], Cluster, [Status];
    }
    "karpenter.sh" {
        KARPENTER_NODE_POOL: NodePool, [v1], Cluster, [Status, Scale];
        NODE_CLAIM: NodeClaim, [v1], Cluster, [Status];
    }
    "management.cattle.io" {
        RANCHER_MANAGEMENT_CLUSTER: Cluster, [v3], Cluster, [];
    }
    "metal3.io" {
        BARE_METAL_HOST: BareMetalHost, [v1alpha1], Namespaced, [Status];
    }
    "provisioning.cattle.io" {
        RANCHER_CLUSTER: Cluster, [v1], Namespaced, [Status];
    }

    // Crossplane's providers have each kind twice: the groups with `.m.` are namespaced.
    "container.gcp.m.upbound.io" {
        GKE_CLUSTER: Cluster, [v1beta1], Namespaced, [Status];
        GKE_NODE_POOL: NodePool, [v1beta1], Namespaced, [Status];
    }
    "container.gcp.upbound.io" {
        GLOBAL_GKE_CLUSTER: Cluster, [v1beta1, v1beta2], Cluster, [Status];
        GLOBAL_GKE_NODE_POOL: NodePool, [v1beta1, v1beta2], Cluster, [Status];
    }
    "containerservice.azure.m.upbound.io" {
        AKS_CLUSTER: KubernetesCluster, [v1beta1], Namespaced, [Status];
        AKS_NODE_POOL: KubernetesClusterNodePool, [v1beta1], Namespaced, [Status];
    }
    "containerservice.azure.upbound.io" {
        GLOBAL_AKS_CLUSTER: KubernetesCluster, [v1beta1, v1beta2], Cluster, [Status];
        GLOBAL_AKS_NODE_POOL: KubernetesClusterNodePool, [v1beta1, v1beta2], Cluster, [Status];
    }
    "eks.aws.m.upbound.io" {
        EKS_CLUSTER: Cluster, [v1beta1], Namespaced, [Status];
        EKS_NODE_GROUP: NodeGroup, [v1beta1], Namespaced, [Status];
    }
    "eks.aws.upbound.io" {
        GLOBAL_EKS_CLUSTER: Cluster, [v1beta1, v1beta2], Cluster, [Status];
        GLOBAL_EKS_NODE_GROUP: NodeGroup, [v1beta1, v1beta2], Cluster, [Status];
    }

    "argoproj.io" {
        APPLICATION: Application, [v1alpha1], Namespaced, [];
        APPLICATION_SET: ApplicationSet, [v1alpha1], Namespaced, [Status];
        ROLLOUT: Rollout, [v1alpha1], Namespaced, [Status, Scale];
    }
    "dragonflydb.io" {
        DRAGONFLY: Dragonfly, [v1alpha1], Namespaced, [Status];
    }
    "fluxcd.controlplane.io" {
        RESOURCE_SET: ResourceSet, [v1], Namespaced, [Status];
    }
    "helm.toolkit.fluxcd.io" {
        HELM_RELEASE: HelmRelease, [v2], Namespaced, [Status];
    }
    "hive.openshift.io" {
        CLUSTER_CLAIM: ClusterClaim, [v1], Namespaced, [Status];
        CLUSTER_DEPLOYMENT: ClusterDeployment, [v1], Namespaced, [Status];
        CLUSTER_POOL: ClusterPool, [v1], Namespaced, [Status, Scale];
        HIVE_MACHINE_POOL: MachinePool, [v1], Namespaced, [Status, Scale];
        SELECTOR_SYNC_SET: SelectorSyncSet, [v1], Cluster, [];
        SYNC_SET: SyncSet, [v1], Namespaced, [];
    }
    "keda.sh" {
        SCALED_OBJECT: ScaledObject, [v1alpha1], Namespaced, [Status];
    }
    "kustomize.toolkit.fluxcd.io" {
        KUSTOMIZATION: Kustomization, [v1], Namespaced, [Status];
    }
    "monitoring.coreos.com" {
        ALERTMANAGER: Alertmanager, [v1], Namespaced, [Status, Scale];
        PROMETHEUS: Prometheus, [v1], Namespaced, [Status, Scale];
        THANOS_RULER: ThanosRuler, [v1], Namespaced, [Status];
    }
    "operators.coreos.com" {
        CLUSTER_SERVICE_VERSION: ClusterServiceVersion, [v1alpha1], Namespaced, [Status];
    }
    "policies.kubewarden.io" {
        CLUSTER_ADMISSION_POLICY: ClusterAdmissionPolicy, [v1], Cluster, [Status];
        POLICY_SERVER: PolicyServer, [v1], Cluster, [Status];
    }
    "policy.open-cluster-management.io" {
        CONFIGURATION_POLICY: ConfigurationPolicy, [v1], Namespaced, [Status];
        POLICY: Policy, [v1], Namespaced, [Status];
    }
    "postgresql.cnpg.io" {
        POOLER: Pooler, [v1], Namespaced, [Status, Scale];
        POSTGRES_CLUSTER: Cluster, [v1], Namespaced, [Status, Scale];
    }
    "rabbitmq.com" {
        RABBITMQ_CLUSTER: RabbitmqCluster, [v1beta1], Namespaced, [Status];
    }
    "template.openshift.io" {
        TEMPLATE: Template, [v1], Namespaced, [];
    }
    "work.open-cluster-management.io" {
        MANIFEST_WORK: ManifestWork, [v1], Namespaced, [Status];
        MANIFEST_WORK_REPLICA_SET: ManifestWorkReplicaSet, [v1alpha1], Namespaced, [Status];
    }
}

const fn without_empty_group(text: &str) -> &str {
    match text.as_bytes() {
        [b'/', ..] => text.split_at(1).1,
        _ => text,
    }
}
