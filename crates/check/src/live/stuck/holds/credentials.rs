//! Credentials that were deleted before the cluster that needs them.

use std::rc::Rc;

use fleetwarden_rules::kinds::{CLUSTER, SECRET};

use super::{Scene, last_words};
use crate::ObjectId;
use crate::live::Source;
use crate::live::stuck::cause::{Cause, Reason};
use crate::live::stuck::item::Item;
use crate::live::stuck::links::parts;
use crate::live::stuck::objects::Found;

/// Where a provider's cluster or control plane names an identity or a Secret.
const REFERENCES: [&str; 4] = [
    "/spec/identityRef",
    "/spec/credentialsRef",
    "/spec/hetznerSecretRef",
    "/spec/prismCentral/credentialRef",
];

pub fn gone<S: Source>(item: &Item, scene: &Scene<'_, S>) -> Option<Cause> {
    if !item.is_of_cluster_api() || item.id.group == CLUSTER.group {
        return None;
    }
    let find = |id: &ObjectId| match scene.objects.find(id) {
        Found::Item(item) => Some(item),
        _ => None,
    };
    let named_by = |item: &Item| REFERENCES.iter().find_map(|path| item.reference(path));
    // A machine uses those of its cluster.
    let of_cluster = || {
        let cluster = find(&item.cluster()?)?;
        let same_provider = parts(&cluster).filter(|it| it.kind.get(..3) == item.id.kind.get(..3));
        Vec::from_iter(same_provider)
            .iter()
            .find_map(|part| named_by(&*find(part)?))
    };
    let first = named_by(item).or_else(of_cluster)?;
    // An AzureClusterIdentity of a service principal names a Secret in turn.
    let uses_secret = |it: &Rc<Item>| {
        it.text("/spec/type")
            .is_none_or(|it| it.contains("ServicePrincipal"))
            && it.text("/spec/certPath").is_none()
    };
    let second = find(&first)
        .filter(uses_secret)
        .and_then(|identity| identity.reference("/spec/clientSecret"));
    let is_checked = |id: &ObjectId| id.is(&SECRET) || id.kind.ends_with("Identity");
    let mut needed = [first].into_iter().chain(second).filter(is_checked);
    let missing = needed.find(|it| matches!(scene.objects.find(it), Found::Gone))?;
    let message = format!("Its credentials, {missing}, are gone.{}", last_words(item));
    let fix = format!("Create {missing} again. The controller then goes on by itself.");
    Some(Cause::new(&item.id, Reason::CredentialsGone, message, fix).or_let_go(item))
}
