//! What Cluster API Provider Azure finds by name. A resource group's name is the same in every
//! location and in any letter case, and so are the names inside it.
//!
//! CAPZ adopts a resource that has the tag for its Cluster's name (`azure/services/aso`), and deletes
//! a resource group that it has adopted whole (`controllers/azurecluster_reconciler.go`).

use super::{Account, Claim, Cloud, Resource};
use crate::kubernetes::Object;
use crate::kubernetes::kinds::{AZURE_CLUSTER, AZURE_MANAGED_CONTROL_PLANE, Kind};

pub const CLOUD: Cloud = Cloud {
    kinds: [&AZURE_CLUSTER, &AZURE_MANAGED_CONTROL_PLANE],
    fields: &[
        "metadata",
        "spec.controlPlaneEnabled",
        "spec.location",
        "spec.networkSpec.apiServerLB.name",
        "spec.networkSpec.apiServerLB.type",
        "spec.networkSpec.vnet.name",
        "spec.networkSpec.vnet.resourceGroup",
        "spec.resourceGroup",
        "spec.resourceGroupName",
        "spec.subscriptionID",
        "spec.virtualNetwork.name",
        "spec.virtualNetwork.resourceGroup",
    ],
    account_noun: "subscription",
    is_regional: false,
    claim,
};

const OTHER_GROUP: &str = "Give it another name and a resource group of its own.";
const MADE_BY_CAPZ: Option<&str> = Some("CAPZ made it");

#[cold]
fn claim(kind: &Kind, object: &Object<'_>, cluster: &str) -> Claim {
    let resources = if *kind == AZURE_CLUSTER {
        self_managed(object, cluster)
    } else {
        managed(object, cluster)
    };
    Claim {
        // Without one, `azure/scope/clients.go` takes the controller's AZURE_SUBSCRIPTION_ID.
        account: lowercase(object, "spec.subscriptionID").map_or(Account::Controller, Account::Id),
        region: lowercase(object, "spec.location"),
        resources,
    }
}

/// The defaults are in `internal/api/v1beta1/azurecluster_default.go`.
fn self_managed(object: &Object<'_>, cluster: &str) -> Vec<Resource> {
    let name = &object.name;
    let group = lowercase(object, "spec.resourceGroup").unwrap_or_else(|| name.to_string());
    let mut resources = vec![resource_group(&group, cluster)];
    let is_enabled = object.at("spec.controlPlaneEnabled");
    if !is_enabled.is_ok_and(|is_enabled| is_enabled.text() == "false") {
        let default = || match object
            .str_at("spec.networkSpec.apiServerLB.type")
            .as_deref()
        {
            Some("Internal") => format!("{name}-internal-lb"),
            _ => format!("{name}-public-lb"),
        };
        let balancer =
            lowercase(object, "spec.networkSpec.apiServerLB.name").unwrap_or_else(default);
        let text = format!("the load balancer \"{group}/{balancer}\"");
        resources.push(Resource::named(text, OTHER_GROUP));
    }
    resources.push(virtual_network(
        &lowercase(object, "spec.networkSpec.vnet.resourceGroup").unwrap_or(group),
        &lowercase(object, "spec.networkSpec.vnet.name").unwrap_or_else(|| format!("{name}-vnet")),
        cluster,
    ));
    resources
}

/// The defaults are in `internal/api/v1beta1/azuremanagedcontrolplane_default.go`.
fn managed(object: &Object<'_>, cluster: &str) -> Vec<Resource> {
    let name = &object.name;
    let group = lowercase(object, "spec.resourceGroupName");
    let is_from_cluster = group.is_none();
    let group = group.unwrap_or_else(|| cluster.into());
    vec![
        Resource {
            is_from_cluster,
            ..Resource::named(format!("the AKS cluster \"{group}/{name}\""), OTHER_GROUP)
        },
        resource_group(&group, cluster),
        virtual_network(
            &lowercase(object, "spec.virtualNetwork.resourceGroup").unwrap_or(group),
            &lowercase(object, "spec.virtualNetwork.name").unwrap_or_else(|| name.to_string()),
            cluster,
        ),
    ]
}

/// A group with a name of the user's choice may have been there before, and then neither owns it.
fn resource_group(group: &str, cluster: &str) -> Resource {
    Resource {
        proviso: MADE_BY_CAPZ.filter(|_| group != cluster),
        remedy: OTHER_GROUP,
        ..Resource::of_cluster(format!("the resource group \"{group}\" of \"{cluster}\""))
    }
}

fn virtual_network(group: &str, name: &str, cluster: &str) -> Resource {
    let text = format!("the virtual network \"{group}/{name}\" of \"{cluster}\"");
    Resource {
        proviso: MADE_BY_CAPZ,
        ..Resource::of_cluster(text)
    }
}

fn lowercase(object: &Object<'_>, path: &str) -> Option<String> {
    object.str_at(path).map(|text| text.to_ascii_lowercase())
}
