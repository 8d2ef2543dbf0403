//! Cluster API, and the contract that its providers follow.
//!
//! The sources are in kubernetes-sigs/cluster-api.

pub mod dependencies;
pub mod drain;
pub mod machine;
pub(crate) mod topology;

use super::controllers::{Account, Controller, Deployment};
use super::finalizers::Finalizer;
use super::links::{self, Definition, Entries, ManagedList};
use super::role::{GroupRole, Role};
use super::{Pause, Project, Weight, hypershift, openshift};
use crate::kubernetes::kinds::{
    CLUSTER, Kind, MACHINE, MACHINE_DEPLOYMENT, MACHINE_POOL, MACHINE_SET,
};
use crate::kubernetes::{Condition, Object, ObjectId, ObjectReference, Status};

pub(super) const PROJECT: Project = Project {
    kinds: &[
        (&CLUSTER, Role::Cluster),
        (&MACHINE_DEPLOYMENT, Role::Pool),
        (&MACHINE_POOL, Role::Pool),
        (&MACHINE, Role::Machine),
        (&MACHINE_SET, Role::MachineSet),
    ],
    groups: &[
        (CONTROL_PLANE_GROUP, GroupRole::Provider),
        (INFRASTRUCTURE_GROUP, GroupRole::Provider),
        (BOOTSTRAP_GROUP, GroupRole::Bootstrap),
    ],
    controllers: CONTROLLERS,
    finalizers: &[CLUSTER_FINALIZER, MACHINE_FINALIZER],
    awaited: dependencies::AWAITED,
    lists: &[
        ManagedList {
            holders: &[CLUSTER],
            path: TOPOLOGY_POOLS[0],
            of: topology_pools(
                &MACHINE_DEPLOYMENT,
                r#"metadata.labels["topology.cluster.x-k8s.io/deployment-name"]"#,
            ),
        },
        ManagedList {
            holders: &[CLUSTER],
            path: TOPOLOGY_POOLS[1],
            of: topology_pools(
                &MACHINE_POOL,
                r#"metadata.labels["topology.cluster.x-k8s.io/pool-name"]"#,
            ),
        },
    ],
    wholes: Some(wholes),
    definitions,
    pause,
    weigh,
    good_when_false: &[DELETING, PAUSED, "Remediating", "RollingOut"],
    ..Project::PROVIDER
};

// Groups.

/// The API group of Cluster API's own kinds.
pub const GROUP: &str = CLUSTER.group;
/// The API group of most control plane providers.
pub const CONTROL_PLANE_GROUP: Kind = any_kind_of!("controlplane.cluster.x-k8s.io");
/// The API group of most infrastructure providers.
pub const INFRASTRUCTURE_GROUP: Kind = any_kind_of!("infrastructure.cluster.x-k8s.io");
const BOOTSTRAP_GROUP: Kind = any_kind_of!("bootstrap.cluster.x-k8s.io");

/// Whether an API group is Cluster API's own, or one below it. `multicluster.x-k8s.io` is neither.
pub fn has_group(group: &str) -> bool {
    let prefix = group.strip_suffix(GROUP);
    prefix.is_some_and(|prefix| prefix.is_empty() || prefix.ends_with('.'))
}

/// The subgroups of Cluster API's group that hold providers' infrastructure and control plane
/// kinds.
pub(crate) fn provider_groups() -> impl Iterator<Item = &'static Kind> {
    (GroupRole::Provider.groups()).filter(|provider| has_group(provider.group))
}

pub(crate) const TEMPLATE: &str = "Template";

/// The suffixes that the contract gives to providers' kinds.
/// `docs/book/src/developer/providers/contracts`.
pub(crate) const ENDINGS: [(&str, Role); 5] = [
    ("Cluster", Role::Infrastructure),
    ("ControlPlane", Role::ControlPlane),
    ("MachinePool", Role::PoolInfrastructure),
    ("Machine", Role::Machine),
    (TEMPLATE, Role::Template),
];

// Controllers.

pub(crate) const CONTROLLER: &str = "clusterApi";

/// The names are in `config/` of each controller.
const CONTROLLERS: &[Controller] = &[
    Controller {
        setting: Some(CONTROLLER),
        accounts: &[
            Account::Movable("capi-system", "capi-manager"),
            Account::Hosted(hypershift::CLUSTER_API),
            openshift::MACHINE_MIRROR,
        ],
        deployments: &[
            Deployment::Hosted(hypershift::CLUSTER_API),
            Deployment::Movable("capi-controller-manager"),
        ],
        removes: &[(FINALIZERS, "cluster.x-k8s.io/*")],
    },
    Controller {
        accounts: &[Account::Movable(
            "capi-kubeadm-control-plane-system",
            "capi-kubeadm-control-plane-manager",
        )],
        deployments: &[Deployment::Movable(
            "capi-kubeadm-control-plane-controller-manager",
        )],
        removes: &[(FINALIZERS, "*/KubeadmControlPlane")],
        ..Controller::BLANK
    },
    // Most providers name their ServiceAccounts like this, including those that have no file here.
    Controller {
        accounts: &[
            Account::Glob("system:serviceaccount:*:cap?-manager"),
            Account::Glob("system:serviceaccount:*:cap?-controller-manager"),
        ],
        ..Controller::BLANK
    },
];

/// clusterctl gives each provider's Deployment this label, with a value such as `infrastructure-aws`.
/// `cmd/clusterctl/client/repository/components.go`.
pub const PROVIDER_LABEL: &str = "cluster.x-k8s.io/provider";

/// Whether the provider with this value of [`PROVIDER_LABEL`] reconciles an object.
/// A provider's kinds start with its name.
pub fn is_provider_of(provider: &str, id: &ObjectId) -> bool {
    if provider == "cluster-api" {
        return id.group == GROUP;
    }
    let (type_, name) = provider.rsplit_once('-').unwrap_or_default();
    !name.is_empty()
        && id.group.contains(&type_.replace('-', ""))
        && id.kind.to_ascii_lowercase().starts_with(name)
}

// Finalizers.

/// A glob for every finalizer of Cluster API and its providers.
pub(super) const FINALIZERS: &str = "*cluster.x-k8s.io*";

/// Whether `finalizer`, on an object of this API group, belongs to Cluster API or a provider.
pub fn has_finalizer(group: &str, finalizer: &str) -> bool {
    has_group(group) && finalizer.contains(GROUP)
}

/// A provider's finalizer ends in `FINALIZER_ENDING` or starts with `FINALIZER_START`. Its full
/// name cannot be derived from its kind: some use the plural, and some another kind's name.
pub(crate) const FINALIZER_ENDING: &str = ".cluster.x-k8s.io";
pub(crate) const FINALIZER_START: &str = "infrastructure.cluster.x-k8s.io/";

/// `api/core/v1beta2/cluster_types.go`.
pub(crate) const CLUSTER_FINALIZER: Finalizer = Finalizer {
    kind: &CLUSTER,
    name: "cluster.cluster.x-k8s.io",
    leaks: "its machines and infrastructure",
};

/// `api/core/v1beta2/machine_types.go`.
pub(crate) const MACHINE_FINALIZER: Finalizer = Finalizer {
    kind: &MACHINE,
    name: "machine.cluster.x-k8s.io",
    leaks: "its instance and its Node",
};

/// Globs for the kinds of any provider, and what leaks when their finalizer is removed.
pub(super) const LEAKS_BY_CONTRACT: [(&str, &str); 4] = [
    ("*ControlPlane", "the control plane's machines"),
    ("*MachinePool", "the pool's instances"),
    ("*Machine", "the instance"),
    ("*Cluster", "the cluster's network and load balancers"),
];

/// Whether `finalizer` is a provider's own, on an object of this API group.
pub(super) fn is_provider_finalizer(group: &str, finalizer: &str) -> bool {
    (finalizer.ends_with(FINALIZER_ENDING) || finalizer.starts_with(FINALIZER_START))
        && is_provider_group(group)
}

fn is_provider_group(group: &str) -> bool {
    has_group(group) && GroupRole::of(group) == Some(GroupRole::Provider)
}

// Links. The labels and annotations are in `api/core/v1beta2/common_types.go`.

/// The label by which an object names its Cluster.
pub(crate) const CLUSTER_LABEL: &str = "cluster.x-k8s.io/cluster-name";

/// The label that gives an object to the instance of a controller whose `--watch-filter` has its
/// value.
pub(crate) const WATCH_FILTER_LABEL: &str = "cluster.x-k8s.io/watch-filter";

/// The annotation of an infrastructure object that something other than its provider reconciles.
pub(crate) const MANAGED_BY_ANNOTATION: &str = "cluster.x-k8s.io/managed-by";

/// The field by which an object names its Cluster, in the kinds that have it.
pub(crate) const CLUSTER_FIELD: &str = "spec.clusterName";

/// Where a Cluster names its infrastructure and its control plane.
pub(crate) const CLUSTER_PARTS: [&str; 2] = ["spec.infrastructureRef", "spec.controlPlaneRef"];

/// Where a pool names its infrastructure, or the template of its machines.
pub(super) const POOL_INFRASTRUCTURE: &str = "spec.template.spec.infrastructureRef";

/// Where a Cluster's topology lists its worker pools.
pub(crate) const TOPOLOGY_POOLS: [&str; 2] = [
    "spec.topology.workers.machineDeployments",
    "spec.topology.workers.machinePools",
];

/// The label of a control plane's Machine, and of its infrastructure.
pub(crate) const CONTROL_PLANE_LABEL: &str = "cluster.x-k8s.io/control-plane";

/// The label of the objects that a topology has made. Cluster API stops reconciling a topology
/// whose template is gone, and does not recreate the template. `topology/cluster/current_state.go`.
pub(crate) const TOPOLOGY_LABEL: &str = "topology.cluster.x-k8s.io/owned";

/// Where a provider's object names an identity, or a Secret in its place.
pub(super) const IDENTITY_FIELD: &str = "spec.identityRef";

const fn topology_pools(kind: &'static Kind, entry_name: &'static str) -> Entries {
    Entries::Pools {
        kind,
        replicas: "replicas",
        labels: "metadata.labels",
        entry_name,
    }
}

/// Whether a Cluster can name this kind at one of [`CLUSTER_PARTS`].
pub(crate) fn is_cluster_part(kind: &Kind) -> bool {
    let role = Role::of(kind.group, kind.name);
    has_group(kind.group) && matches!(role, Role::Infrastructure | Role::ControlPlane)
}

/// The kind whose objects name a part with this role.
pub(crate) fn referring_kind(role: Role) -> Option<&'static Kind> {
    match role {
        Role::Infrastructure | Role::ControlPlane => Some(&CLUSTER),
        Role::PoolInfrastructure => Some(&MACHINE_POOL),
        _ => None,
    }
}

/// The Cluster that an object is a part of. Controllers read the field, and copy it to the label.
pub fn cluster_of(id: &ObjectId, object: &Object<'_>) -> Option<ObjectId> {
    let role = Role::of(&id.group, &id.kind);
    let is_foreign_pool = role == Role::Pool && id.group != GROUP;
    if matches!(role, Role::Cluster | Role::ClusterHolder) || is_foreign_pool {
        return None;
    }
    let field = (id.group == GROUP).then(|| object.str_at(CLUSTER_FIELD));
    let owner = || {
        let mut owners = object.owners().ok()?.into_iter();
        Some(owners.find(|owner| owner.is(&CLUSTER))?.name)
    };
    let name = (field.flatten()).or_else(|| object.label(CLUSTER_LABEL).or_else(owner))?;
    Some(ObjectId::new(&CLUSTER, &id.namespace, &name))
}

fn wholes(id: &ObjectId, owner: Option<&ObjectId>, object: &Object<'_>) -> Vec<ObjectId> {
    let pool = owner
        .filter(|owner| id.is(&MACHINE_SET) && owner.is(&MACHINE_DEPLOYMENT))
        .cloned();
    pool.into_iter().chain(cluster_of(id, object)).collect()
}

/// The infrastructure and the control plane that a Cluster, a pool or a Machine names.
pub(crate) fn parts(id: &ObjectId, object: &Object<'_>) -> Vec<ObjectId> {
    let paths = match Role::of(&id.group, &id.kind) {
        _ if id.group != GROUP => &[][..],
        Role::Pool | Role::MachineSet => &[POOL_INFRASTRUCTURE],
        _ => &CLUSTER_PARTS,
    };
    let parts = paths.iter().filter_map(|path| part_at(id, object, path));
    parts.collect()
}

/// The referenced objects that an object's controller deletes and waits for. Templates are shared,
/// so they are left out.
pub fn deleted_parts(id: &ObjectId, object: &Object<'_>) -> Vec<ObjectId> {
    let bootstrap = match id.is(&MACHINE_POOL) {
        true => "spec.template.spec.bootstrap.configRef",
        false => "spec.bootstrap.configRef",
    };
    let mut parts = parts(id, object);
    // A Cluster deletes its control plane before its infrastructure.
    parts.reverse();
    parts.extend(part_at(id, object, bootstrap).filter(|_| id.group == GROUP));
    parts.retain(|part| !part.kind.ends_with(TEMPLATE));
    parts
}

/// The object that the reference at `path` names. It is always in the namespace of the referring
/// object, whatever the reference says. `controllers/external/util.go`.
fn part_at(id: &ObjectId, object: &Object<'_>, path: &str) -> Option<ObjectId> {
    let reference = ObjectReference {
        namespace: "".into(),
        ..object.reference(path)?
    };
    (!reference.kind.is_empty()).then(|| reference.id(&id.group, &id.namespace))
}

fn definitions(id: &ObjectId, parts: &[ObjectId]) -> Vec<Definition> {
    // Unless a cloud runs it, a control plane has machines of the cluster's provider.
    let has_control_plane_machines = parts.iter().any(|part| {
        Role::of(&part.group, &part.kind) == Role::ControlPlane && !part.kind.contains("Managed")
    });
    let mut needed = Vec::new();
    for part in parts {
        let mut add = |kind: &str| needed.push(Definition::new(&part.group, kind));
        // A template stands for the machines that are made from it.
        add(part.kind.trim_end_matches(TEMPLATE));
        if has_control_plane_machines && let Some(provider) = part.kind.strip_suffix("Cluster") {
            add(&format!("{provider}Machine"));
        }
        if id.is(&MACHINE_POOL) {
            add(&format!("{}Machine", part.kind));
        }
    }
    if id.is(&MACHINE_DEPLOYMENT) {
        needed.push(Definition::of(&MACHINE_SET));
    }
    if has_control_plane_machines || id.is(&MACHINE_DEPLOYMENT) || id.is(&MACHINE_POOL) {
        needed.push(Definition::of(&MACHINE));
    }
    needed
}

/// The credentials in the fields that most providers use. An `identityRef` with no kind is ignored.
pub(super) fn default_credentials(id: &ObjectId, object: &Object<'_>) -> Option<ObjectId> {
    links::credentials_at(id, object, IDENTITY_FIELD, None)
        .or_else(|| links::secret_at(id, object, "spec.credentialsRef"))
}

// Pauses and moves.

/// The field that pauses a Cluster and all of its parts.
pub(crate) const PAUSED_FIELD: &str = "spec.paused";

/// The annotation that pauses one object, whatever its value is.
const PAUSED_ANNOTATION: &str = "cluster.x-k8s.io/paused";

/// `clusterctl move` sets this annotation on each object that it has copied, and then deletes that
/// object and empties its finalizers. `cmd/clusterctl/client/cluster/mover.go`.
pub const MOVE_ANNOTATION: &str = "clusterctl.cluster.x-k8s.io/delete-for-move";

/// The field manager of `clusterctl`, which writes as the person who runs it.
pub(crate) const CLUSTERCTL: &str = "clusterctl";

/// `util/annotations/helpers.go`.
fn pause(id: &ObjectId, object: &Object<'_>) -> Option<Pause> {
    if id.is(&CLUSTER) && object.is_true(PAUSED_FIELD) {
        return Some(Pause::Spec);
    }
    (has_group(&id.group) && object.annotation(PAUSED_ANNOTATION).is_some())
        .then_some(Pause::Annotation(PAUSED_ANNOTATION))
}

/// Whether `clusterctl move` has copied an object to another management cluster.
pub fn is_moved(object: &Object<'_>) -> bool {
    object.annotation(MOVE_ANNOTATION).is_some()
}

// Conditions. The types and reasons are in `api/core/v1beta2`.

/// Where v1beta1 keeps the conditions in the new style, which v1beta2 has at `status.conditions`.
pub(crate) const V1BETA1_CONDITIONS: &str = "status.v1beta2.conditions";

/// The paths at which Cluster API and its providers keep conditions, in one version or another.
pub(super) const CONDITION_LISTS: [&str; 3] = [
    V1BETA1_CONDITIONS,
    "status.conditions",
    "status.deprecated.v1beta1.conditions",
];

/// The condition whose reason names the step that a deletion waits at.
pub const DELETING: &str = "Deleting";
pub(crate) const PAUSED: &str = "Paused";

/// The reason of [`DELETING`] while a Cluster waits for a runtime extension.
pub(crate) const WAITING_FOR_HOOK: &str = "WaitingForBeforeDeleteHook";

/// The topology controller sets this annotation on a Cluster once each `BeforeClusterDelete` hook
/// has answered.
pub const OK_TO_DELETE: &str = "runtime.cluster.x-k8s.io/ok-to-delete";

fn weigh(condition: &Condition<'_>) -> Option<Weight> {
    match (&*condition.type_, condition.status, &*condition.reason) {
        (PAUSED, Status::True, _) => Some(Weight::Pause),
        (DELETING, Status::True, DELETING | "") => Some(Weight::Summary),
        (DELETING, Status::True, _) => Some(Weight::Step),
        (type_, Status::False, _) => (machine::STEPS.iter())
            .any(|step| step.old_condition == type_)
            .then_some(Weight::Step),
        _ => None,
    }
}

/// The condition by which a Cluster waits for its `BeforeClusterDelete` hook. It waits only with the
/// feature gate RuntimeSDK, which nothing else shows.
pub fn awaited_hook<'a>(id: &ObjectId, cluster: &Object<'a>) -> Option<Condition<'a>> {
    if !id.is(&CLUSTER) || cluster.annotation(OK_TO_DELETE).is_some() {
        return None;
    }
    let topology = super::condition(cluster, "TopologyReconciled").filter(|found| {
        found.status == Status::False && found.message().contains("BeforeClusterDelete")
    });
    let deleting = super::condition(cluster, DELETING)
        .filter(|found| found.status == Status::True && found.reason == WAITING_FOR_HOOK);
    topology.or(deleting)
}

/// Whether a provider's object says, as the contract has it, that the cloud has made its resource.
pub fn was_provisioned(object: &Object<'_>) -> bool {
    let flags = [
        "status.ready",
        "status.initialized",
        "status.initialization.provisioned",
    ];
    flags.iter().any(|path| object.is_true(path)) || object.str_at("spec.providerID").is_some()
}
