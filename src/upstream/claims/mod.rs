//! The cloud resources that a provider finds by name, whatever namespace their cluster is in.

pub mod aws;
pub mod azure;

use crate::kubernetes::Object;
use crate::kubernetes::kinds::Kind;

/// A provider whose clusters can take each other's resources.
pub struct Cloud {
    /// The kinds whose objects claim resources.
    pub kinds: [&'static Kind; 2],
    /// The fields that [`Self::claim`] reads.
    pub fields: &'static [&'static str],
    /// The cloud's word for an account.
    pub account_noun: &'static str,
    /// Whether each region has names of its own.
    pub is_regional: bool,
    /// What an object of one of the kinds claims, as a part of the Cluster with the given name.
    pub claim: fn(&Kind, &Object<'_>, &str) -> Claim,
}

/// What one object makes or adopts in the cloud, and where.
pub struct Claim {
    pub account: Account,
    /// The region, unless the object leaves it to the controller.
    pub region: Option<String>,
    /// The resources, from the one that matters most.
    pub resources: Vec<Resource>,
}

/// What an object says of its account.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Account {
    /// The ID of an AWS account or an Azure subscription.
    Id(String),
    /// The account of the controller's own credentials or environment.
    Controller,
    /// The account of the AWSClusterRoleIdentity with this name.
    Role(String),
    /// The account of the AWSClusterStaticIdentity with this name, which only its Secret tells.
    Static(String),
}

impl Account {
    /// Whether each instance of the controller may mean another account by this. An instance reads
    /// a static identity's Secret from its own namespace.
    pub fn depends_on_controller(&self) -> bool {
        matches!(self, Self::Controller | Self::Static(_))
    }
}

/// One resource in the cloud.
pub struct Resource {
    /// The resource in words, with each name by which the provider finds it. Two objects that have
    /// the same text in one account and region find the same resource.
    pub text: String,
    /// The cloud's ID, once the object has recorded it.
    pub id: Option<String>,
    /// Whether the text depends on the Cluster's name.
    pub is_from_cluster: bool,
    /// What must also be true for harm to follow, if the object does not show that.
    pub proviso: Option<&'static str>,
    /// The sentence that says how a new cluster gets a resource of its own.
    pub remedy: &'static str,
}

impl Resource {
    /// A resource that the provider finds by the Cluster's name.
    fn of_cluster(text: String) -> Self {
        Self {
            is_from_cluster: true,
            ..Self::named(text, "Give the Cluster another name.")
        }
    }

    /// A resource that the provider finds by the object's own name or fields.
    fn named(text: String, remedy: &'static str) -> Self {
        Self {
            text,
            id: None,
            is_from_cluster: false,
            proviso: None,
            remedy,
        }
    }
}
