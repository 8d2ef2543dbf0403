//! Credentials that were deleted before the cluster that needs them.

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{AZURE_CLUSTER, CLUSTER, SECRET};

use super::{Scene, last_words};
use crate::Source;
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::item::Item;
use crate::stuck::links::parts;
use crate::stuck::objects::Found;

/// Where a provider's object names an identity, or a Secret in its place.
const IDENTITY: &str = "/spec/identityRef";

/// Where other providers name a Secret, with no need to give its kind.
const SECRETS: [&str; 3] = [
    "/spec/credentialsRef",
    "/spec/hetznerSecretRef",
    "/spec/prismCentral/credentialRef",
];

/// The identities are in this group, even those that a control plane names.
const IDENTITY_GROUP: &str = AZURE_CLUSTER.group;

const AZURE_IDENTITY: &str = "AzureClusterIdentity";
const OPENSTACK_IDENTITY: &str = "OpenStackClusterIdentity";

/// The identity or the Secret that an object names. A kind that is not known is not guessed.
fn named_by(item: &Item) -> Option<ObjectId> {
    let reference = |path: &str, usual_kind: Option<&str>| {
        let kind = item.text(&format!("{path}/kind")).or(usual_kind)?;
        let group = if kind == SECRET.name {
            SECRET.group
        } else {
            IDENTITY_GROUP
        };
        item.reference_to(path, group, kind)
    };
    let usual_kind = match (&item.id.kind, item.text(&format!("{IDENTITY}/type"))) {
        // HyperShift writes this reference with no kind.
        (kind, _) if kind.starts_with("Azure") => Some(AZURE_IDENTITY),
        (kind, Some("ClusterIdentity")) if kind.starts_with("OpenStack") => {
            Some(OPENSTACK_IDENTITY)
        }
        (kind, None | Some("Secret")) if kind.starts_with("OpenStack") => Some(SECRET.name),
        _ => None,
    };
    reference(IDENTITY, usual_kind).or_else(|| {
        SECRETS
            .iter()
            .find_map(|path| reference(path, Some(SECRET.name)))
    })
}

/// The Secret that an identity needs in turn.
fn secret_of(identity: &Item) -> Option<ObjectId> {
    let has_password = identity
        .text("/spec/type")
        .is_none_or(|type_| type_.contains("ServicePrincipal"))
        && identity.text("/spec/certPath").is_none();
    let path = match &*identity.id.kind {
        AZURE_IDENTITY if has_password => "/spec/clientSecret",
        OPENSTACK_IDENTITY => "/spec/secretRef",
        _ => return None,
    };
    identity.reference_to(path, SECRET.group, SECRET.name)
}

pub fn gone<S: Source>(item: &Item, scene: &Scene<'_, S>) -> Option<Cause> {
    if !item.is_of_cluster_api() || item.id.group == CLUSTER.group {
        return None;
    }
    let find = |id: &ObjectId| match scene.objects.find(id) {
        Found::Item(item) => Some(item),
        _ => None,
    };
    // A machine uses those of its cluster.
    let of_cluster = || {
        let cluster = find(&item.cluster()?)?;
        let same_provider = parts(&cluster).filter(|it| it.kind.get(..3) == item.id.kind.get(..3));
        Vec::from_iter(same_provider)
            .iter()
            .find_map(|part| named_by(&*find(part)?))
    };
    let first = named_by(item).or_else(of_cluster)?;
    let second = find(&first).and_then(|identity| secret_of(&identity));
    let is_checked = |id: &ObjectId| {
        (id.is(&SECRET) || id.kind.ends_with("Identity")) && scene.objects.serves(id)
    };
    let mut needed = [first].into_iter().chain(second).filter(is_checked);
    let missing = needed.find(|it| matches!(scene.objects.find(it), Found::Gone))?;
    let message = format!("Its credentials, {missing}, are gone.{}", last_words(item));
    let fix = format!("Create {missing} again. The controller then goes on by itself.");
    Some(Cause::new(&item.id, Reason::CredentialsGone, message, fix).or_remove_finalizers(item))
}
