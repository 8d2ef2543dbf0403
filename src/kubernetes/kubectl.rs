//! The commands that messages offer, made to be pasted.

use std::borrow::Cow;

use crate::kubernetes::kinds::{self, Kind, NAMESPACE};

/// The punctuation that means nothing to a shell.
const PLAIN: &str = "-._:@/";

/// The short names that Kubernetes, Cluster API and HyperShift give to their kinds.
const SHORT_NAMES: &[(Kind, &[&str])] = &[
    (kinds::CLUSTER, &["cl"]),
    (kinds::CLUSTER_CLASS, &["cc"]),
    (kinds::CUSTOM_RESOURCE_DEFINITION, &["crd", "crds"]),
    (kinds::DAEMON_SET, &["ds"]),
    (kinds::DEPLOYMENT, &["deploy"]),
    (kinds::HOSTED_CLUSTER, &["hc", "hcs"]),
    (kinds::HOSTED_CONTROL_PLANE, &["hcp", "hcps"]),
    (kinds::KUBEADM_CONTROL_PLANE, &["kcp"]),
    (kinds::MACHINE, &["ma"]),
    (kinds::MACHINE_DEPLOYMENT, &["md"]),
    (kinds::MACHINE_HEALTH_CHECK, &["mhc", "mhcs"]),
    (kinds::MACHINE_POOL, &["mp"]),
    (kinds::MACHINE_SET, &["ms"]),
    (kinds::NAMESPACE, &["ns"]),
    (kinds::NODE, &["no"]),
    (kinds::NODE_POOL, &["np", "nps"]),
    (kinds::PERSISTENT_VOLUME_CLAIM, &["pvc"]),
    (kinds::POD, &["po"]),
    (kinds::POD_DISRUPTION_BUDGET, &["pdb"]),
    (kinds::REPLICA_SET, &["rs"]),
    (kinds::SERVICE, &["svc"]),
    (kinds::STATEFUL_SET, &["sts"]),
];

/// The short names by which kubectl knows a kind, such as `hc`.
pub fn short_names(group: &str, kind: &str) -> &'static [&'static str] {
    let row = SHORT_NAMES.iter().find(|(known, _)| known.is(group, kind));
    row.map_or(&[], |(_, names)| names)
}

/// The arguments by which kubectl finds one object.
pub fn object(group: &str, kind: &str, namespace: &str, name: &str) -> String {
    let resource = format!("{}.{group}", kind.to_ascii_lowercase());
    let mut arguments = format!("{} {}", resource.trim_end_matches('.'), shell_word(name));
    // A request about a Namespace gives its name as its namespace too.
    if !namespace.is_empty() && !NAMESPACE.is(group, kind) {
        arguments += &format!(" -n {}", shell_word(namespace));
    }
    arguments
}

/// [`object`] in CEL, for the `oldObject` of a request. A namespace's name needs no quotes.
pub(crate) fn old_object_in_cel() -> String {
    format!(
        r#"request.kind.kind.lowerAscii() + (request.kind.group == '' ? '' : '.' + request.kind.group) + ' ' +
(oldObject.metadata.name.matches('^[{PLAIN}A-Za-z0-9]*$') ? oldObject.metadata.name :
  "'" + oldObject.metadata.name.replace("'", "'\\''") + "'") +
(has(oldObject.metadata.namespace) ? ' -n ' + oldObject.metadata.namespace : '')"#
    )
}

/// A word that a shell takes as it is. Some kinds allow almost any name.
pub fn shell_word(word: &str) -> Cow<'_, str> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || PLAIN.contains(letter);
    if word.chars().all(is_plain) {
        return word.into();
    }
    format!("'{}'", word.replace('\'', r"'\''")).into()
}
