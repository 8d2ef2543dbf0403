//! The kinds in the mix, each with about as many conditions as its controller writes.

const CORE: &str = "cluster.x-k8s.io/v1beta2";
const AZURE: &str = "infrastructure.cluster.x-k8s.io/v1beta1";

pub struct Kind {
    pub api_version: &'static str,
    pub name: &'static str,
    pub finalizer: &'static str,
    /// The types of the conditions that are true of a healthy object, separated by spaces.
    pub conditions: &'static str,
    pub followed: Option<Followed>,
}

/// The condition whose state a policy follows.
#[derive(Clone, Copy)]
pub struct Followed {
    pub name: &'static str,
    /// The condition's status and reason on a healthy object.
    pub live: (&'static str, &'static str),
    /// The condition's status and reason at two steps of a deletion, and at its end.
    pub deleting: [(&'static str, &'static str); 3],
}

const fn kind(api_version: &'static str, name: &'static str, conditions: &'static str) -> Kind {
    Kind {
        api_version,
        name,
        finalizer: "example.com/controller",
        conditions,
        followed: None,
    }
}

const fn deleting_through(first: &'static str, second: &'static str) -> Option<Followed> {
    Some(Followed {
        name: "Deleting",
        live: ("False", "NotDeleting"),
        deleting: [
            ("True", first),
            ("True", second),
            ("True", "DeletionCompleted"),
        ],
    })
}

pub const MACHINE: Kind = Kind {
    finalizer: "machine.cluster.x-k8s.io",
    followed: deleting_through("DrainingNode", "WaitingForInfrastructureDeletion"),
    ..kind(
        CORE,
        "Machine",
        "Available Ready UpToDate BootstrapConfigReady InfrastructureReady NodeHealthy NodeReady \
         NodeKubeadmLabelsAndTaintsSet EtcdPodHealthy EtcdMemberHealthy APIServerPodHealthy \
         ControllerManagerPodHealthy SchedulerPodHealthy HealthCheckSucceeded Updating Paused",
    )
};

pub const CLUSTER: Kind = Kind {
    finalizer: "cluster.cluster.x-k8s.io",
    followed: deleting_through(
        "WaitingForWorkersDeletion",
        "WaitingForControlPlaneDeletion",
    ),
    ..kind(
        CORE,
        "Cluster",
        "Available RemoteConnectionProbe InfrastructureReady ControlPlaneInitialized \
         ControlPlaneAvailable WorkersAvailable TopologyReconciled RollingOut Remediating \
         ScalingDown ScalingUp ControlPlaneMachinesReady WorkerMachinesReady \
         ControlPlaneMachinesUpToDate WorkerMachinesUpToDate Paused",
    )
};

const OF_A_GROUP: &str =
    "Available RollingOut Remediating ScalingDown ScalingUp MachinesReady MachinesUpToDate Paused";
pub const MACHINE_DEPLOYMENT: Kind = kind(CORE, "MachineDeployment", OF_A_GROUP);
pub const MACHINE_SET: Kind = kind(CORE, "MachineSet", OF_A_GROUP);
pub const CONTROL_PLANE: Kind = kind(
    "controlplane.cluster.x-k8s.io/v1beta2",
    "KubeadmControlPlane",
    OF_A_GROUP,
);
/// A MachineHealthCheck, in the version that `condition-propagation` asks for first.
pub const HEALTH_CHECK: Kind = kind(
    "cluster.x-k8s.io/v1beta1",
    "MachineHealthCheck",
    "RemediationAllowed Paused",
);
pub const KUBEADM_CONFIG: Kind = kind(
    "bootstrap.cluster.x-k8s.io/v1beta2",
    "KubeadmConfig",
    "Ready DataSecretAvailable CertificatesAvailable Paused",
);

pub const AZURE_MACHINE: Kind = Kind {
    finalizer: "azuremachine.infrastructure.cluster.x-k8s.io",
    followed: Some(Followed {
        name: "VMRunning",
        live: ("True", "Succeeded"),
        deleting: [
            ("False", "Deleting"),
            ("False", "Deleted"),
            ("False", "Deleted"),
        ],
    }),
    ..kind(
        AZURE,
        "AzureMachine",
        "Ready BootstrapSucceeded AvailabilitySetReady RoleAssignmentReady VMIdentitiesReady",
    )
};
pub const AZURE_CLUSTER: Kind = kind(
    AZURE,
    "AzureCluster",
    "Ready ResourceGroupReady VNetReady SubnetsReady SecurityGroupsReady LoadBalancersReady",
);

pub const NODE_POOL: Kind = Kind {
    finalizer: "hypershift.openshift.io/finalizer",
    followed: Some(Followed {
        name: "Ready",
        live: ("True", "AsExpected"),
        deleting: [("False", "Deleting"); 3],
    }),
    ..kind(
        "hypershift.openshift.io/v1beta1",
        "NodePool",
        "AllNodesHealthy AllMachinesReady AutoscalingEnabled UpdateManagementEnabled \
         ValidReleaseImage ValidArchPlatform ValidMachineConfig ValidTuningConfig \
         ValidGeneratedPayload ReachedIgnitionEndpoint ReconciliationActive AutorepairEnabled \
         UpdatingConfig UpdatingVersion UpdatingPlatformMachineTemplate",
    )
};

pub const DEPLOYMENT: Kind = kind("apps/v1", "Deployment", "");
pub const BUDGET: Kind = kind("policy/v1", "PodDisruptionBudget", "");
/// The kind that owns the Deployments and budgets of a hosted control plane.
pub const HOSTED_CONTROL_PLANE: Kind =
    kind("hypershift.openshift.io/v1beta1", "HostedControlPlane", "");
pub const SECRET: Kind = kind("v1", "Secret", "");

impl Kind {
    pub fn is_custom(&self) -> bool {
        self.api_version.contains('.')
    }
}
