//! Which of several objects of one name counts.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use fleetwarden_rules::kubernetes::ObjectId;
use serde_json::{Value, json};

use super::{Inputs, Manifest, Remote, Role};
use crate::problem::Problem;
use crate::unjudged::{Reason, Unjudged};

/// What is left once each object is applied in turn.
#[derive(Debug, Default)]
pub struct Applied<'first> {
    /// The objects that no other replaces.
    pub manifests: Vec<&'first Manifest>,
    /// The objects that a different one replaces.
    pub replaced: Vec<Unjudged>,
    /// The replacements that cannot have been meant.
    pub problems: Vec<Problem>,
}

impl Inputs {
    /// Applies each object in turn.
    ///
    /// Within a folder the later one wins, as with `kubectl apply`. Across folders nothing says
    /// which is applied, and most often each is for another cluster.
    pub fn applied(&self) -> Applied<'_> {
        let named = self.manifests.iter().filter(|manifest| !manifest.generated);
        let (partial, whole): (Vec<_>, Vec<_>) = named.partition(|manifest| manifest.partial);
        let (mut last, mut last_in_folder) = (HashMap::new(), HashMap::new());
        for manifest in partial.into_iter().chain(whole) {
            last.insert(identity(manifest), manifest);
            last_in_folder.insert((identity(manifest), folder(manifest)), manifest);
        }
        let mut applied = Applied::default();
        for manifest in &self.manifests {
            let winner = last
                .get(&identity(manifest))
                .filter(|_| !manifest.generated);
            let Some(&winner) = winner.filter(|winner| !std::ptr::eq(**winner, manifest)) else {
                applied.manifests.push(manifest);
                continue;
            };
            let is_plain = manifest.role == Role::Plain && winner.role == Role::Plain;
            if manifest.partial && !winner.partial && is_plain {
                applied.problems.push(patch(manifest, winner));
            } else if differ(manifest, winner) {
                let neighbour = last_in_folder.get(&(identity(manifest), folder(manifest)));
                if is_plain && neighbour.is_some_and(|last| std::ptr::eq(*last, manifest)) {
                    applied.problems.push(conflict(manifest, winner));
                }
                let reason = Reason::Replaced(winner.written.locate(""));
                applied.replaced.push(manifest.unjudged(reason));
            }
        }
        applied
    }

    /// The folders that define some object differently from another folder.
    pub fn conflicting_folders(&self) -> BTreeSet<&Path> {
        let mut definitions: HashMap<_, Vec<_>> = HashMap::new();
        for manifest in self.manifests.iter().filter(|manifest| !manifest.generated) {
            definitions
                .entry(identity(manifest))
                .or_default()
                .push(manifest);
        }
        let conflict = |first, second| folder(first) != folder(second) && differ(first, second);
        let disputed = (definitions.into_values()).filter(|all| {
            all.first()
                .is_some_and(|first| all.iter().any(|other| conflict(*first, *other)))
        });
        disputed.flatten().filter_map(folder).collect()
    }
}

fn identity(manifest: &Manifest) -> (Option<&Remote>, &ObjectId) {
    (manifest.cluster.as_deref(), &manifest.id)
}

fn differ(first: &Manifest, second: &Manifest) -> bool {
    first.secrets_hash != second.secrets_hash
        || (first.json != second.json && without_blanks(first) != without_blanks(second))
}

/// An object without the blanks that `kubectl create --dry-run` writes. Deeper down, `{}` may mean
/// something, as in a selector.
fn without_blanks(manifest: &Manifest) -> Value {
    let mut object: Value = serde_json::from_str(&manifest.json).unwrap_or_default();
    for pointer in ["/metadata", ""] {
        if let Some(Value::Object(members)) = object.pointer_mut(pointer) {
            members.retain(|_, member| !member.is_null() && *member != json!({}));
        }
    }
    object
}

fn folder(manifest: &Manifest) -> Option<&Path> {
    Path::new(manifest.written.input()).parent()
}

fn patch(patch: &Manifest, base: &Manifest) -> Problem {
    let cause = format!(
        "this looks like a patch for {} at {}; render it first, as in \
         `kustomize build DIR | fleetwarden check -`",
        base.id,
        base.written.locate(""),
    );
    Problem::new(patch.written.locate(""), &cause)
}

fn conflict(earlier: &Manifest, later: &Manifest) -> Problem {
    let cause = format!(
        "{} is defined differently in {} and {}; if their folders are for different clusters, \
         pass --render, or name each folder and pass --separately",
        earlier.id,
        earlier.written.input(),
        later.written.input(),
    );
    Problem::new(earlier.written.locate("metadata.name"), &cause)
}
