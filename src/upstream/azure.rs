//! Cluster API's provider for Azure (CAPZ), and Azure Service Operator, which CAPZ installs.
//!
//! Unless a comment names another, the sources are in kubernetes-sigs/cluster-api-provider-azure.

use super::cloud_operators::{RECONCILE_POLICY, SKIP};
use super::cluster_api::{FINALIZERS, IDENTITY_FIELD};
use super::controllers::{Account, Controller, Deployment};
use super::finalizers::Finalizer;
use super::links::{self, Definition, Entries, ManagedList};
use super::role::GroupRole::AzureResources;
use super::{Hold, Project, Weight, hypershift, openshift};
use crate::kubernetes::{Object, ObjectId, Status, kinds};
use crate::value::json::Json;

pub(super) const PROJECT: Project = Project {
    groups: &[
        (any_kind_of!("containerservice.azure.com"), AzureResources),
        (
            any_kind_of!("kubernetesconfiguration.azure.com"),
            AzureResources,
        ),
        (any_kind_of!("network.azure.com"), AzureResources),
        (any_kind_of!("resources.azure.com"), AzureResources),
    ],
    // `config/`.
    controllers: &[
        Controller {
            setting: Some(CONTROLLER),
            accounts: &[
                Account::Movable("capz-system", "capz-manager"),
                hypershift::PROVIDER_ACCOUNT,
                openshift::MACHINE_MIRROR,
            ],
            deployments: &[
                hypershift::PROVIDER_DEPLOYMENT,
                Deployment::Movable("capz-controller-manager"),
            ],
            removes: &[(FINALIZERS, "*/Azure*")],
        },
        Controller {
            accounts: &[Account::Movable(
                "capz-system",
                "azureserviceoperator-default",
            )],
            deployments: &[Deployment::Movable(
                "azureserviceoperator-controller-manager",
            )],
            removes: &[("serviceoperator.azure.com/*", "*")],
            ..Controller::BLANK
        },
    ],
    finalizers: &[MACHINE_FINALIZER],
    leaks: &[
        ("Azure*ManagedControlPlane", "the AKS cluster"),
        ("AzureCluster", "the resource group"),
        ("AzureMachinePool", "the scale set"),
    ],
    // `controllers/resource_reconciler.go`.
    lists: &[ManagedList {
        holders: &[
            kinds::AZURE_ASO_MANAGED_CLUSTER,
            kinds::AZURE_ASO_MANAGED_CONTROL_PLANE,
            kinds::AZURE_ASO_MANAGED_MACHINE_POOL,
        ],
        path: "spec.resources",
        of: Entries::AzureResources,
    }],
    definitions,
    credentials,
    refusals: &[
        "aadsts",
        "authorizationfailed",
        "client secret",
        "invalid_client",
    ],
    ..Project::PROVIDER
};

pub(crate) const CONTROLLER: &str = "azure";

/// The prefix of Entra ID's error codes, such as `AADSTS7000222`.
pub const LOGIN_ERROR_PREFIX: &str = "AADSTS";

/// The users as which AKS runs controllers of its own, such as Karpenter.
pub(crate) const AKS_USERS: [&str; 2] = ["aksService", "hcpService"];

/// `api/v1beta1/azuremachine_types.go`. What leaks is what `controllers/azuremachine_reconciler.go`
/// deletes.
pub(crate) const MACHINE_FINALIZER: Finalizer = Finalizer {
    kind: &kinds::AZURE_MACHINE,
    name: "azuremachine.infrastructure.cluster.x-k8s.io",
    leaks: "the Azure VM, disks, NICs, public IP, NAT rule and availability set",
};

/// The condition by which an AzureMachine reports on its VM. `api/v1beta1/consts.go`.
pub const VM_RUNNING: &str = "VMRunning";
const DELETING: &str = "Deleting";
pub(crate) const DELETION_FAILED: &str = "DeletionFailed";

/// The reason of the Event that repeats each failure to delete an AzureMachine.
/// `controllers/azuremachine_controller.go`.
pub const DELETION_FAILED_EVENT: &str = "Error deleting AzureMachine";

/// Whether an object's condition of this type says that Azure did not delete its resource.
pub fn has_failed_deletion(object: &Object<'_>, type_: &str) -> bool {
    is_false(object, type_, DELETION_FAILED)
}

/// Whether an AzureMachine's condition of this type says `Deleting`, though Azure has accepted no
/// deletion. Each attempt begins by writing that over the last one's failure, and a failure starts
/// the next attempt at once. `controllers/azuremachine_controller.go` and
/// `azure/services/async/async.go`.
pub fn is_attempting_deletion(machine: &Object<'_>, type_: &str) -> bool {
    let operations = (machine.at("status.longRunningOperationStates")).and_then(Json::items);
    let is_accepted = operations.into_iter().flatten().any(|operation| {
        let method = operation.read("type", Json::str_or_empty);
        method.is_ok_and(|method| method == "DELETE")
    });
    is_false(machine, type_, DELETING) && !is_accepted
}

/// The condition that a failed attempt wrote, from the message of its Event.
pub fn failed_attempt(message: &str) -> Hold {
    Hold {
        weight: Weight::DeletionFailure,
        type_: VM_RUNNING.into(),
        status: Some(Status::False),
        reason: DELETION_FAILED.into(),
        message: message.into(),
    }
}

fn is_false(object: &Object<'_>, type_: &str, reason: &str) -> bool {
    super::condition(object, type_)
        .is_some_and(|found| found.status == Status::False && found.reason == reason)
}

/// Whether Azure Service Operator keeps the resource in Azure when this object is deleted.
pub(crate) fn keeps_resource(object: &Object<'_>) -> bool {
    let policy = object.annotation(RECONCILE_POLICY);
    matches!(policy.as_deref(), Some(SKIP | "detach-on-delete"))
}

/// The kinds of Azure Service Operator that CAPZ makes for every cluster that it manages.
/// `azure/services/*/spec.go`.
const NETWORK_KINDS: [(&str, &str); 6] = [
    ("resources.azure.com", "ResourceGroup"),
    ("network.azure.com", "BastionHost"),
    ("network.azure.com", "NatGateway"),
    ("network.azure.com", "PrivateEndpoint"),
    ("network.azure.com", "VirtualNetwork"),
    ("network.azure.com", "VirtualNetworksSubnet"),
];

/// The further kinds that CAPZ makes for AKS.
const AKS_KINDS: [(&str, &str); 4] = [
    ("containerservice.azure.com", "FleetsMember"),
    ("containerservice.azure.com", "ManagedCluster"),
    ("containerservice.azure.com", "ManagedClustersAgentPool"),
    ("kubernetesconfiguration.azure.com", "Extension"),
];

fn definitions(_: &ObjectId, parts: &[ObjectId]) -> Vec<Definition> {
    let has = |kind| parts.iter().any(|part| part.is(kind));
    let is_aks =
        has(&kinds::AZURE_MANAGED_CONTROL_PLANE) || has(&kinds::AZURE_ASO_MANAGED_CONTROL_PLANE);
    // HyperShift's AzureCluster is externally managed, so CAPZ makes nothing for it.
    let has_network = is_aks || (has(&kinds::AZURE_CLUSTER) && !has(&kinds::HOSTED_CONTROL_PLANE));
    let network = NETWORK_KINDS.iter().filter(|_| has_network);
    let needed = network.chain(AKS_KINDS.iter().filter(|_| is_aks));
    (needed.map(|(group, kind)| Definition::new(group, kind))).collect()
}

/// `api/v1beta1/azureclusteridentity_types.go`.
fn credentials(id: &ObjectId, object: &Object<'_>) -> Option<ObjectId> {
    const IDENTITY: &str = "AzureClusterIdentity";
    if id.kind == IDENTITY {
        let type_ = object.str_at("spec.type");
        let has_password = type_.is_none_or(|type_| type_.contains("ServicePrincipal"))
            && object.str_at("spec.certPath").is_none();
        return links::secret_at(id, object, "spec.clientSecret").filter(|_| has_password);
    }
    // HyperShift writes this reference with no kind.
    links::credentials_at(id, object, IDENTITY_FIELD, Some(IDENTITY))
        .filter(|_| id.kind.starts_with("Azure"))
}
