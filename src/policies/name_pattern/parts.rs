//! The names that a new Cluster settles for the objects that were written before it.
//!
//! Helm writes an AzureCluster first, when its Cluster's name is still a guess.

use super::derive::View;
use super::fields::Fields;
use super::inspect::inspect;
use super::settings::{self, NameSettings};
use super::standing::Standing;
use super::survey::references;
use super::{lookups, report};
use crate::admission::request::Request;
use crate::kubernetes::Object;
use crate::policy::finding::Fault;
use crate::policy::settings::Settings;
use crate::policy::world::World;

pub fn judge(
    cluster: &Object<'_>,
    standing: Standing,
    settings: &Settings<NameSettings>,
    world: &dyn World,
) -> Vec<Fault> {
    let judge = |part: &Object<'_>| judge_part(part, &cluster.name, standing, settings);
    references(cluster)
        .flat_map(|part| lookups::part(&part, world, judge))
        .collect()
}

/// Only the names that rested on a guess: the others were judged when the part was written.
fn judge_part(
    part: &Object<'_>,
    cluster: &str,
    standing: Standing,
    settings: &Settings<NameSettings>,
) -> Vec<Fault> {
    let request = Request::offline(part);
    let rules = settings::active(settings, &request);
    let alone = Fields::new(part, &request.kind, None);
    let mut guessed = Vec::new();
    for active in &rules {
        View::of(&alone).names(active.rule, &mut |name| {
            let name = name.ok().filter(|name| name.assumes_cluster);
            guessed.extend(name.map(|name| (&active.rule.id, name.field, name.positions.to_vec())));
        });
    }
    let settled = Fields::new(part, &request.kind, Some(cluster));
    let mut bad = inspect(&View::of(&settled), &rules).bad;
    bad.retain(|it| guessed.contains(&(&it.rule.id, it.field, it.positions.clone())));
    bad.iter()
        .map(|name| report::of_part(name, &settled, standing))
        .collect()
}
