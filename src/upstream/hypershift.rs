//! HyperShift, which runs each cluster's control plane, and its Cluster API, in a namespace.
//!
//! The sources are in openshift/hypershift, most of them under `hypershift-operator/controllers`.

use super::cluster_api::CLUSTER_FIELD;
use super::controllers::{Account, Controller, Deployment};
use super::finalizers::Finalizer;
use super::links::Definition;
use super::marks::GO_TRUE;
use super::role::Role;
use super::{Project, Weight, hold};
use crate::kubernetes::kinds::{self, HOSTED_CLUSTER, HOSTED_CONTROL_PLANE, Kind, NODE_POOL};
use crate::kubernetes::{Condition, Object, ObjectId, Status};
use crate::value::timestamp::{Span, Timestamp};

pub(super) const PROJECT: Project = Project {
    kinds: &[
        (&HOSTED_CLUSTER, Role::Cluster),
        (&NODE_POOL, Role::Pool),
        (&HOSTED_CONTROL_PLANE, Role::ControlPlane),
    ],
    controllers: CONTROLLERS,
    finalizers: &[
        HOSTED_CLUSTER_FINALIZER,
        NODE_POOL_FINALIZER,
        ENDPOINT_SERVICE_FINALIZER,
        Finalizer {
            kind: &HOSTED_CONTROL_PLANE,
            name: FINALIZER,
            leaks: "the cloud resources of the hosted cluster",
        },
    ],
    spans_namespaces: true,
    wholes: Some(wholes),
    definitions,
    weigh,
    good_when_false: FALSE_BY_DESIGN,
    credential_conditions: &[
        "ValidAWSIdentityProvider",
        "ValidOIDCConfiguration",
        "ValidGCPCredentials",
        "ValidGCPWorkloadIdentity",
        "PlatformCredentialsFound",
    ],
    ..Project::PROVIDER
};

/// These conditions are False in a healthy cluster, for a feature that is off or a fault that is
/// absent. A pause is among them, since the operator deletes a paused object like any other.
/// `support/conditions/conditions.go` and the condition types in `api/hypershift/v1beta1`.
const FALSE_BY_DESIGN: &[&str] = &[
    "AWSResourceTagConflict",
    "AutoNodeEnabled",
    "AutorepairEnabled",
    "AutoscalingEnabled",
    "ClusterVersionRetrievedUpdates",
    "ClusterVersionUpgradeable",
    "EtcdRecoveryActive",
    "HostedClusterDestroyed",
    "KubeVirtNodesLiveMigratable",
    "PublicEndpointExposed",
    "ReconciliationActive",
    "ValidKubeVirtInfraNetworkMTU",
];

/// HyperShift's API group.
pub const GROUP: &str = HOSTED_CLUSTER.group;

/// The field manager of `hypershift install`.
pub(crate) const FIELD_MANAGER: &str = "hypershift";

pub(crate) const OPERATOR: &str = "hypershift";
pub(crate) const CONTROL_PLANE_OPERATOR: &str = "controlPlaneOperator";

/// The name under which a hosted control plane runs Cluster API. `assets/cluster-api/deployment.yaml`.
pub(super) const CLUSTER_API: &str = "cluster-api";

/// A hosted control plane runs each provider under one name. `manifests/clusterapi/manifests.go`.
pub(super) const PROVIDER_ACCOUNT: Account = Account::Hosted("capi-provider");
pub(super) const PROVIDER_DEPLOYMENT: Deployment = Deployment::Hosted("capi-provider");

/// `hostedcontrolplane/v2/assets`, `manifests/etcdrecovery` and `cmd/install`.
const CONTROLLERS: &[Controller] = &[
    Controller {
        setting: Some(CONTROL_PLANE_OPERATOR),
        accounts: &[Account::Hosted("control-plane-operator")],
        deployments: &[Deployment::Hosted("control-plane-operator")],
        removes: &[
            (ENDPOINT_SERVICE_FINALIZER.name, "*"),
            ("hypershift.openshift.io/azure-private-link-service", "*"),
            ("hypershift.openshift.io/azure-pls-endpoint-cleanup", "*"),
            ("hypershift.openshift.io/gcp-psc-customer", "*"),
            (FINALIZER, HOSTED_CONTROL_PLANE.group_kind),
        ],
    },
    Controller {
        deployments: &[Deployment::Hosted("karpenter-operator")],
        removes: &[
            ("hypershift.openshift.io/karpenter-*", "*"),
            ("hypershift.openshift.io/ec2-nodeclass-finalizer", "*"),
        ],
        ..Controller::BLANK
    },
    Controller {
        accounts: &[Account::Hosted("etcd-recovery-sa")],
        ..Controller::BLANK
    },
    Controller {
        setting: Some(OPERATOR),
        accounts: &[Account::Fixed("system:serviceaccount:hypershift:operator")],
        deployments: &[Deployment::Fixed("hypershift", "operator")],
        removes: &[
            ("hypershift.openshift.io/*", "*"),
            ("hypershift.io/*-oidc-discovery", "*"),
        ],
    },
];

const FINALIZER: &str = "hypershift.openshift.io/finalizer";

pub(crate) const HOSTED_CLUSTER_FINALIZER: Finalizer = Finalizer {
    kind: &HOSTED_CLUSTER,
    name: FINALIZER,
    leaks: "its control plane, machines and cloud resources",
};

pub(crate) const NODE_POOL_FINALIZER: Finalizer = Finalizer {
    kind: &NODE_POOL,
    name: FINALIZER,
    leaks: "its machines",
};

pub(crate) const ENDPOINT_SERVICE_FINALIZER: Finalizer = Finalizer {
    kind: &kinds::AWS_ENDPOINT_SERVICE,
    name: "hypershift.openshift.io/control-plane-operator-finalizer",
    leaks: "the VPC endpoint and its DNS records",
};

/// The finalizer of the command `hypershift destroy cluster`, which no controller removes.
/// `cmd/cluster/core/destroy.go`.
pub const DESTROY_FINALIZER: &str = "openshift.io/destroy-cluster";

/// A platform's subcommand of `hypershift destroy cluster`, which removes [`DESTROY_FINALIZER`].
/// `cmd/cluster/*/destroy.go` and `cmd/infra/*/destroy.go`.
#[derive(Clone, Copy, Debug)]
pub struct DestroyCommand {
    /// The subcommand's name.
    pub subcommand: &'static str,
    /// What it deletes between the operator's last step and its own finalizer.
    pub destroys: &'static str,
    /// The flags that it requires, or that decide what it deletes. It reads none of them from the
    /// HostedCluster.
    pub flags: Option<&'static str>,
}

impl DestroyCommand {
    /// The subcommands of the other platforms neither set the finalizer nor heed `--force`.
    const ALL: [Self; 4] = [
        Self {
            subcommand: "aws",
            destroys: "the cluster's network, DNS records and IAM roles, every instance with its tag, and the image registry's S3 bucket with all its images",
            flags: Some(
                "It needs those for the credentials, and keeps the IAM roles only with --preserve-iam.",
            ),
        },
        Self {
            subcommand: "azure",
            destroys: "the cluster's role assignments, and its resource groups with everything in them",
            flags: Some(
                "It requires --azure-creds and --dns-zone-rg-name. Without --resource-group-name it takes the main group to be NAME-INFRAID, and silently leaks one of another name. It keeps that group only with --preserve-resource-group.",
            ),
        },
        Self {
            subcommand: "openstack",
            destroys: "the Secrets that `hypershift create cluster` made",
            flags: None,
        },
        Self {
            subcommand: "powervs",
            destroys: "the cluster's network, DNS records, cloud identities and PowerVS service instance, and the image registry's buckets with all their images",
            flags: Some("It requires --transit-gateway-location."),
        },
    ];

    const UNKNOWN: Self = Self {
        subcommand: "PLATFORM",
        destroys: "the cluster's network, DNS records, cloud identities, instances and image registry, and any resource group with everything in it",
        flags: None,
    };

    /// The subcommand for a HostedCluster, or a placeholder if its platform has none of these.
    pub fn of(cluster: &Object<'_>) -> Self {
        let platform = cluster.str_at("spec.platform.type").unwrap_or_default();
        (Self::ALL.into_iter())
            .find(|command| platform.eq_ignore_ascii_case(command.subcommand))
            .unwrap_or(Self::UNKNOWN)
    }
}

/// How long the operator lets the deletion of an AzureMachine or an AWSEndpointService fail, before
/// it removes the finalizer. `hostedcluster/internal/platform/azure/azure.go` and
/// `hostedcluster/hostedcluster_controller.go`.
pub const ORPHANS_AFTER: Span = Span::minutes(10);

/// The only condition of an AzureMachine in which the operator looks for that failure.
pub const ORPHANING_CONDITION: &str = "Ready";

/// The prefix of the PersistentVolumeClaims of a hosted etcd and of its shards.
/// `hostedcontrolplane/v2/assets/etcd/statefulset.yaml`.
pub(crate) const ETCD_CLAIM_PREFIX: &str = "data-etcd-";

/// The namespace of a HostedCluster's control plane. `manifests/manifests.go`.
pub fn control_plane_namespace(namespace: &str, name: &str) -> String {
    format!("{namespace}-{}", name.replace('.', "-"))
}

/// Whether a namespace could be a hosted control plane's, whose name always has a dash.
pub(crate) fn may_be_control_plane_namespace(namespace: &str) -> bool {
    namespace.contains('-')
}

/// A control plane's namespace for a NodePool, as a template.
pub(crate) const CONTROL_PLANE_NAMESPACE: &str = "{metadata.namespace}-{spec.clusterName|dashed}";

/// The namespace of a HostedCluster's control plane, or of a NodePool's machines.
pub fn control_plane_namespace_of(id: &ObjectId, object: &Object<'_>) -> Option<String> {
    let of_pool = cluster_of_pool(id, object);
    let cluster = of_pool.as_ref().or(id.is(&HOSTED_CLUSTER).then_some(id))?;
    Some(control_plane_namespace(&cluster.namespace, &cluster.name))
}

/// The label of each component of a hosted control plane. `support/controlplane-component/defaults.go`.
pub(crate) const COMPONENT_LABEL: &str = "hypershift.openshift.io/managed-by";

/// Whether a workload is part of a hosted control plane, so that HyperShift decides if it gets a
/// budget. The components that the operator itself makes, such as Cluster API's, have no owner.
pub(crate) fn is_control_plane_component(workload: &Object<'_>) -> bool {
    let owners = || workload.owners().into_iter().flatten();
    workload.label(COMPONENT_LABEL).is_some()
        || owners().any(|owner| owner.is(&HOSTED_CONTROL_PLANE))
}

/// The NodePool for which the operator has made an object. `nodepool/capi.go`.
pub fn node_pool_of(object: &Object<'_>) -> Option<ObjectId> {
    named_by(object, "hypershift.openshift.io/nodePool", &NODE_POOL)
}

/// The HostedCluster for which the operator has made this Cluster, in its control plane's namespace.
pub fn hosted_cluster_of(cluster: &Object<'_>) -> Option<ObjectId> {
    named_by(cluster, CLUSTER_ANNOTATION, &HOSTED_CLUSTER)
        .filter(|host| control_plane_namespace(&host.namespace, &host.name) == cluster.namespace)
}

/// Whether a NodePool keeps its Machines in an upgrade. HyperShift then drains each node with
/// kubectl's code, tries again after every error, has no timeout, and leaves the terminating pods of
/// an unreachable node. `hostedclusterconfigoperator/controllers/drainer/drainer.go`.
pub fn upgrades_in_place(pool: &Object<'_>) -> bool {
    pool.str_at("spec.management.upgradeType").as_deref() == Some("InPlace")
}

/// The annotation by which an object of a control plane names its HostedCluster.
const CLUSTER_ANNOTATION: &str = "hypershift.openshift.io/cluster";

/// The object that an annotation names as `NAMESPACE/NAME`.
fn named_by(object: &Object<'_>, annotation: &str, kind: &Kind) -> Option<ObjectId> {
    let value = object.annotation(annotation)?;
    let (namespace, name) = value.split_once('/')?;
    Some(ObjectId::new(kind, namespace, name))
}

/// The field that pauses a HostedCluster or a NodePool.
pub const PAUSED_UNTIL: &str = "spec.pausedUntil";

/// Whether [`PAUSED_UNTIL`] holds at `now`. It is a time, or a Boolean as Go's ParseBool reads it.
/// `support/util/pausereconcile.go`.
pub fn is_paused(object: &Object<'_>, now: Timestamp) -> bool {
    object.str_at(PAUSED_UNTIL).is_some_and(|until| {
        GO_TRUE.contains(&&*until) || until.parse().is_ok_and(|until: Timestamp| now < until)
    })
}

/// The HostedCluster or NodePool whose pause the operator copies to this object of Cluster API.
///
/// The operator sets that copy again for as long as the source is paused and live. Once the source
/// is deleting, it unpauses a Cluster, and leaves a pool's MachineDeployment or MachineSet paused.
/// `hostedcluster/hostedcluster_controller.go` and `nodepool/capi.go`.
pub fn pause_source(id: &ObjectId, object: &Object<'_>) -> Option<ObjectId> {
    if id.is(&kinds::CLUSTER) {
        return named_by(object, CLUSTER_ANNOTATION, &HOSTED_CLUSTER);
    }
    let runs_machines = id.is(&kinds::MACHINE_DEPLOYMENT) || id.is(&kinds::MACHINE_SET);
    node_pool_of(object).filter(|pool| runs_machines && pool.name == id.name)
}

/// The HostedCluster that owns a NodePool. Since May 2022 the operator deletes a NodePool without
/// it, once the control plane's namespace has no Machine of that pool.
/// `nodepool/nodepool_controller.go`.
pub fn owner_of_pool(id: &ObjectId, pool: &Object<'_>) -> Option<ObjectId> {
    let mut owners = pool.owners().ok()?.into_iter();
    let owner = owners.find(|owner| id.is(&NODE_POOL) && owner.is(&HOSTED_CLUSTER))?;
    Some(owner.id(&id.namespace))
}

fn cluster_of_pool(id: &ObjectId, pool: &Object<'_>) -> Option<ObjectId> {
    let name = id.is(&NODE_POOL).then(|| pool.str_at(CLUSTER_FIELD))??;
    Some(ObjectId::new(&HOSTED_CLUSTER, &id.namespace, &name))
}

fn wholes(id: &ObjectId, _: Option<&ObjectId>, object: &Object<'_>) -> Vec<ObjectId> {
    Vec::from_iter(match Role::of(&id.group, &id.kind) {
        Role::Cluster | Role::ClusterHolder => None,
        _ if id.is(&NODE_POOL) => cluster_of_pool(id, object),
        _ => node_pool_of(object),
    })
}

fn definitions(id: &ObjectId, _: &[ObjectId]) -> Vec<Definition> {
    let needed = match id {
        _ if id.is(&HOSTED_CLUSTER) => &[HOSTED_CONTROL_PLANE][..],
        _ if id.is(&NODE_POOL) => &[kinds::MACHINE_SET, kinds::MACHINE],
        _ => &[],
    };
    needed.iter().map(Definition::of).collect()
}

/// The condition of a HostedCluster that is False while its cloud resources remain.
pub(crate) const RESOURCES_DESTROYED: &str = "CloudResourcesDestroyed";

/// `hostedcluster/hostedcluster_controller.go`.
fn weigh(condition: &Condition<'_>) -> Option<Weight> {
    match (&*condition.type_, condition.status, &*condition.reason) {
        // The operator continues the deletion after these reasons.
        (_, Status::False, "CloudResourcesCleanupSkipped" | "CloudResourcesDeletionTimedOut") => {
            Some(Weight::Summary)
        }
        (RESOURCES_DESTROYED, Status::False, _) | ("HostedClusterDestroyed", Status::True, _) => {
            Some(Weight::Step)
        }
        // The condition keeps its time when an error of the deletion replaces an older one.
        ("ReconciliationSucceeded", Status::False, _)
            if (condition.message()).starts_with("failed to delete hostedcluster") =>
        {
            Some(Weight::DeletionFailure)
        }
        ("AWSDefaultSecurityGroupDeleted", Status::False, _) if hold::has_failed(condition) => {
            Some(Weight::DeletionFailure)
        }
        _ => None,
    }
}
