//! Whether two claims meet, how certain that is, and the message.

use std::cell::OnceCell;

use super::super::lookups::LookupResult;
use super::super::object_state::ObjectState;
use super::{Party, RULE};
use crate::kubernetes::Object;
use crate::kubernetes::kinds::AWS_CLUSTER_ROLE_IDENTITY;
use crate::policy::finding::{Action, Fault};
use crate::policy::world::{Lookup, World};
use crate::upstream::claims::{Account, Resource, aws};
use crate::upstream::cluster_api::WATCH_FILTER_LABEL;
use crate::value::{placeholder, text};

/// The most characters of a resource's description that a message shows.
const MAX_SHOWN_LENGTH: usize = 200;

const BOTH_EXIST: &str =
    "If both exist, move the workloads of both to new clusters before you delete either.";

/// The accounts of the AWSClusterRoleIdentities, which are listed when a verdict first needs them.
pub struct Roles<'w> {
    world: &'w dyn World,
    user: Option<&'w str>,
    accounts: OnceCell<LookupResult<Vec<Role>>>,
}

struct Role {
    name: String,
    account: Option<String>,
}

impl<'w> Roles<'w> {
    pub fn new(world: &'w dyn World, user: Option<&'w str>) -> Self {
        let accounts = OnceCell::new();
        Self {
            world,
            user,
            accounts,
        }
    }

    /// The fault, if the identities were needed and could not be listed.
    pub fn failure(self) -> Option<Fault> {
        self.accounts.into_inner()?.err().map(|fault| *fault)
    }

    /// Gives `None` if nothing shows whether the accounts are the same.
    fn are_same(&self, left: &Account, right: &Account) -> Option<bool> {
        let is_open = |account: &Account| match account {
            Account::Id(text) | Account::Role(text) | Account::Static(text) => {
                placeholder::is_open(text)
            }
            Account::Controller => false,
        };
        if left == right {
            return (!is_open(left)).then_some(true);
        }
        are_equal(self.id(left), self.id(right))
    }

    fn id<'s>(&'s self, account: &'s Account) -> Option<&'s str> {
        match account {
            Account::Id(id) => Some(id),
            Account::Role(name) => {
                let accounts = self.accounts.get_or_init(|| self.list()).as_ref().ok()?;
                let role = accounts.iter().find(|role| role.name == *name)?;
                role.account.as_deref()
            }
            Account::Controller | Account::Static(_) => None,
        }
    }

    #[cold]
    fn list(&self) -> LookupResult<Vec<Role>> {
        let kind = AWS_CLUSTER_ROLE_IDENTITY;
        let list = Lookup::list(
            kind.api_version(),
            kind.name,
            &["metadata.name", aws::ROLE_ARN],
        );
        let reply = list.list_if_allowed(self.world, self.user)?;
        let roles = Object::parse_list(&reply, None).map_err(|error| list.unreadable(error))?;
        let entry = |role: &Object<'_>| Role {
            name: role.name.to_string(),
            account: aws::account_of_role(role),
        };
        Ok(roles.iter().map(entry).collect())
    }
}

/// Gives `None` if either value is absent, or is yet to be filled in.
fn are_equal(left: Option<&str>, right: Option<&str>) -> Option<bool> {
    let (left, right) = left.zip(right)?;
    (!placeholder::is_open(left) && !placeholder::is_open(right)).then(|| left == right)
}

/// A resource that a party claims, and that `holder` has.
pub struct Conflict<'p, 'a> {
    pub holder: &'p Party<'a>,
    pub resource: &'p Resource,
    /// What must be true, and was not seen, for the two to share the resource.
    doubts: Vec<String>,
}

impl<'p, 'a> Conflict<'p, 'a> {
    /// The conflict over each resource that both parties claim.
    #[cold]
    pub fn between(party: &'p Party<'_>, holder: &'p Party<'a>, roles: &Roles<'_>) -> Vec<Self> {
        let is_same_cluster = party.cluster == holder.cluster
            && party.claimant.object.namespace == holder.claimant.object.namespace;
        let is_held = |resource: &&Resource| {
            let is_same = |held: &Resource| {
                held.text == resource.text
                    && are_equal(held.id.as_deref(), resource.id.as_deref()) != Some(false)
            };
            holder.claim.resources.iter().any(is_same) && !placeholder::is_open(&resource.text)
        };
        let shared = Vec::from_iter(party.claim.resources.iter().filter(is_held));
        if is_same_cluster || shared.is_empty() {
            return Vec::new();
        }
        let Some(of_place) = doubts_of_place(party, holder, roles) else {
            return Vec::new();
        };
        let conflict = |resource: &'p Resource| {
            let mut doubts = of_place.clone();
            if resource.is_from_cluster && (party.assumes_cluster || holder.assumes_cluster) {
                doubts.push("their Clusters have one name".into());
            }
            doubts.extend(resource.proviso.map(String::from));
            Self {
                holder,
                resource,
                doubts,
            }
        };
        shared.into_iter().map(conflict).collect()
    }

    /// A key that sorts the most certain conflict first.
    pub fn uncertainty(&self) -> usize {
        self.doubts.len()
    }

    #[cold]
    pub fn fault(&self, state: ObjectState) -> Fault {
        let holder = self.holder.claimant;
        let (object, resource) = (
            holder.object,
            text::shorten(&self.resource.text, MAX_SHOWN_LENGTH),
        );
        let name = format!("{} {}/{}", holder.kind.name, object.namespace, object.name);
        let (default, cause) = if self.doubts.is_empty() {
            let account = holder.cloud.account_noun;
            let cause = format!(
                "{name} already has {resource} in this {account} and region, and deleting one cluster deletes the other's."
            );
            (RULE.default, cause)
        } else {
            let doubts = self.doubts.join(" and ");
            (
                Action::Warn,
                format!("This shares {resource} with {name} if {doubts}."),
            )
        };
        let remedy = self.resource.remedy;
        let fix = match state {
            ObjectState::New if object.is_terminating() => {
                "That one is being deleted: wait until it is gone.".into()
            }
            ObjectState::New => remedy.into(),
            ObjectState::Manifest => {
                format!("{remedy} Change only the one that does not exist yet. {BOTH_EXIST}")
            }
            ObjectState::Edited | ObjectState::Existing => BOTH_EXIST.into(),
        };
        Fault {
            default,
            fix_if_deployed: Some(BOTH_EXIST.into()),
            ..RULE.fault(cause, fix).at("metadata.name")
        }
    }
}

/// What is not known of the two parties' account and region. Gives `None` if they are known to be
/// apart.
fn doubts_of_place(
    party: &Party<'_>,
    holder: &Party<'_>,
    roles: &Roles<'_>,
) -> Option<Vec<String>> {
    let (ours, theirs, cloud) = (&party.claim, &holder.claim, party.claimant.cloud);
    let mut doubts = Vec::new();
    match are_equal(ours.region.as_deref(), theirs.region.as_deref()) {
        Some(true) => {}
        Some(false) if cloud.is_regional => return None,
        None if cloud.is_regional => doubts.push("both are in one region".into()),
        Some(false) | None => doubts.push("Azure lets this location use it".into()),
    }
    let instance = |party: &Party<'_>| {
        let filter = party.claimant.object.label(WATCH_FILTER_LABEL);
        filter.map(String::from)
    };
    match roles.are_same(&ours.account, &theirs.account) {
        Some(true)
            if !ours.account.depends_on_controller() || instance(party) == instance(holder) => {}
        Some(false) => return None,
        Some(true) | None => doubts.push(format!("both are in one {}", cloud.account_noun)),
    }
    Some(doubts)
}
