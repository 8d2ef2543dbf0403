//! Lists the plain objects that no rule has judged.

use std::collections::HashSet;

use fleetwarden_manifests::read::Document;
use fleetwarden_manifests::{Manifest, Reason};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::upstream::deployers;
use fleetwarden_rules::{Configured, ObjectChecks};

use crate::{Config, Report};

/// Returns a predicate that tells whether any of these policies has a rule for a stored object.
pub(super) fn has_rules<'c>(
    policies: impl Iterator<Item = &'c Configured>,
) -> impl Fn(&Manifest) -> bool {
    let policies = Vec::from_iter(policies.map(|policy| {
        let name = policy.name();
        (
            name.checks().objects,
            name.registration(),
            policy.own_kinds(),
        )
    }));
    move |Manifest { id, json, .. }| {
        policies.iter().any(|(objects, registration, own_kinds)| {
            let is_own = || {
                registration.knows(&id.group, &id.kind)
                    || own_kinds.iter().any(|own| own.matches(&id.group, &id.kind))
            };
            match objects {
                ObjectChecks::None => false,
                ObjectChecks::OwnKinds => is_own(),
                ObjectChecks::OwnKindsAndTerminating => {
                    is_own() || Document::field(json, "metadata.deletionTimestamp").is_some()
                }
            }
        })
    }
}

/// Adds to the report each of these objects that was not judged, with the reason.
pub(super) fn list_unjudged(
    manifests: &[&Manifest],
    rendered: &HashSet<ObjectId>,
    config: &Config,
    report: &mut Report,
) {
    let has_rules = has_rules(config.policies());
    report.judged_any |=
        !report.findings.is_empty() || manifests.iter().any(|manifest| has_rules(manifest));
    for manifest in manifests {
        let id = &manifest.id;
        if manifest.cluster.is_none() && rendered.contains(id) {
            continue;
        }
        if deployers::KINDS.iter().any(|kind| id.is(kind)) {
            report.unjudged.push(manifest.unjudged(Reason::NotRendered));
        } else if !report.judged_any {
            report.unjudged.push(manifest.unjudged(Reason::NoRule));
        }
    }
}
