//! The names that a new Cluster determines in the objects that were written before it.
//!
//! Helm writes an AzureCluster first, when its Cluster's name is still a guess.

use super::derive::ObjectView;
use super::fields::ObjectFields;
use super::inspect::inspect;
use super::object_state::ObjectState;
use super::settings::{self, NameSettings};
use super::shared::in_cluster::Search;
use super::survey::references;
use super::{lookups, report};
use crate::admission::request::Request;
use crate::kubernetes::Object;
use crate::policy::finding::Fault;
use crate::policy::settings::Settings;

/// The faults of the Cluster that the search's request creates.
pub fn judge(search: &Search<'_>, state: ObjectState) -> Vec<Fault> {
    let cluster = &search.request.object;
    let judge = |part: &Object<'_>| {
        let mut faults = judge_part(part, &cluster.name, state, search.settings);
        faults.extend(search.of_part(part));
        faults
    };
    references(cluster)
        .flat_map(|part| lookups::part(&part, search.world, judge))
        .collect()
}

/// Judges only the names that depended on a guess. The others were judged when the part was
/// written.
fn judge_part(
    part: &Object<'_>,
    cluster: &str,
    state: ObjectState,
    settings: &Settings<NameSettings>,
) -> Vec<Fault> {
    let request = Request::offline(part);
    let rules = settings::active(settings, &request);
    let alone = ObjectFields::new(part, &request.kind, None);
    let mut guessed = Vec::new();
    for active in &rules {
        ObjectView::of(&alone).names(active.rule, &mut |name| {
            let name = name.ok().filter(|name| name.assumes_cluster);
            guessed.extend(name.map(|name| (&active.rule.id, name.field, name.positions.to_vec())));
        });
    }
    let settled = ObjectFields::new(part, &request.kind, Some(cluster));
    let mut bad = inspect(&ObjectView::of(&settled), &rules).bad;
    bad.retain(|name| guessed.contains(&(&name.rule.id, name.field, name.positions.clone())));
    bad.iter()
        .map(|name| report::of_part(name, &settled, state))
        .collect()
}
