//! The names that Crossplane, Azure Service Operator, ACK and Config Connector pass to a cloud.
//!
//! `table` has the limits, and the kinds that each applies to. `rules` turns a row into rules of
//! the model that presets use, and only when an object needs them.

mod embedded;
pub mod imports;
pub mod manual;
pub mod registration;
mod rules;
mod table;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use strum::VariantArray;

pub use self::embedded::is_only_observed;
pub use self::table::Source;
use self::table::{CLOUDS, Cloud, Limit, OperatorKind, ResourceType};
use super::index::Index;
use super::presets::Provider;
use super::rule::NameRule;
use crate::admission::request::Request;
use crate::policy::finding::Action;
use crate::upstream::cloud_operators::{self, CloudOperator};

/// The most kinds that the table may have.
const CAPACITY: usize = 1024;

/// One operator's kind, with what a verdict needs of its row. Leaving out the rest keeps the
/// sources out of the module.
#[derive(Clone, Copy)]
struct Mapping {
    cloud: Cloud,
    resource_type: &'static str,
    limit: &'static Limit,
    level: Action,
    kind: &'static OperatorKind,
}

static BY_KIND_NAME: Index<Mapping, CAPACITY> = {
    let mut index = Index::EMPTY;
    let mut clouds = CLOUDS.as_slice();
    while let [(cloud, rows), other_clouds @ ..] = clouds {
        let mut rows = *rows;
        while let [row, other_rows @ ..] = rows {
            let mut kinds = row.kinds;
            while let [kind, other_kinds @ ..] = kinds {
                index.insert(kind.name, Mapping::new(*cloud, row, kind));
                kinds = other_kinds;
            }
            rows = other_rows;
        }
        clouds = other_clouds;
    }
    index
};

/// The rules that have been made so far, at the positions of their kinds in [`BY_KIND_NAME`].
type RuleCache = [OnceLock<Box<[NameRule]>>; CAPACITY];

impl Mapping {
    const fn new(cloud: Cloud, row: &ResourceType, kind: &'static OperatorKind) -> Self {
        Self {
            cloud,
            resource_type: row.name,
            limit: row.limit,
            level: row.level(),
            kind,
        }
    }

    /// Every kind, with the sources of its limit.
    fn all() -> impl Iterator<Item = (Self, &'static [Source])> {
        CLOUDS.iter().flat_map(|&(cloud, rows)| {
            rows.iter().flat_map(move |row| {
                let kinds = row.kinds.iter();
                kinds.map(move |kind| (Self::new(cloud, row, kind), row.sources))
            })
        })
    }

    /// Looks a kind up, and also gives its position in a [`RuleCache`].
    fn find(group: &str, name: &str) -> Option<(usize, Self)> {
        (BY_KIND_NAME.get(name)).find(|(_, mapping)| mapping.kind.is_in(mapping.cloud, group))
    }
}

/// The one id of all of an operator's rules.
fn rule_id(operator: CloudOperator) -> &'static str {
    match operator {
        CloudOperator::Crossplane => "crossplane-resource-name",
        CloudOperator::AzureServiceOperator => "aso-resource-name",
        CloudOperator::Ack => "ack-resource-name",
        CloudOperator::ConfigConnector => "config-connector-resource-name",
    }
}

pub fn rule_ids<'a>() -> impl Iterator<Item = &'a str> {
    (CloudOperator::VARIANTS.iter()).map(|operator| rule_id(*operator))
}

/// The entry of `disablePresets` that turns an operator's rules off.
fn provider(operator: CloudOperator) -> Provider {
    match operator {
        CloudOperator::Crossplane => Provider::Crossplane,
        CloudOperator::AzureServiceOperator => Provider::Azure,
        CloudOperator::Ack => Provider::Aws,
        CloudOperator::ConfigConnector => Provider::Gcp,
    }
}

/// The table's rules for the object of `request`, and for the objects that it embeds.
pub fn rules_for(request: &Request<'_>) -> Vec<(Provider, &'static NameRule)> {
    static RULES: RuleCache = [const { OnceLock::new() }; CAPACITY];

    let Some((position, mapping)) = Mapping::find(&request.kind.group, &request.kind.name) else {
        return embedded::rules_for(request);
    };
    let operator = mapping.kind.operator();
    if imports::is_certain(operator, request, mapping.kind.field()) {
        return Vec::new();
    }
    let rules = RULES[position].get_or_init(|| rules::of(mapping).into());
    Vec::from_iter(rules.iter().map(|rule| (provider(operator), rule)))
}

/// Whether this may be a Crossplane provider's record of the name that the cloud gave it. A
/// provider that cannot store that loses track of the resource.
pub fn may_record_clouds_answer(request: &Request<'_>) -> bool {
    let old = request.old.as_ref();
    old.is_some_and(cloud_operators::crossplane_has_called_cloud) && request.is_by_system_user()
}
