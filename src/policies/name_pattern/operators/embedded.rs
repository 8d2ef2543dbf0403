//! The objects of Azure Service Operator that CAPZ's kinds hold, and that CAPZ applies as they are.

use std::borrow::Cow::Borrowed;
use std::sync::OnceLock;

use super::rules::{self, is, is_not};
use super::{CAPACITY, Mapping, RuleCache, provider};
use crate::admission::request::Request;
use crate::kubernetes::kinds::{self, Kind, group_and_version};
use crate::policies::name_pattern::fields::MAX_LIST_ITEMS;
use crate::policies::name_pattern::presets::Provider;
use crate::policies::name_pattern::rule::NameRule;
use crate::upstream::cloud_operators::{CloudOperator, RECONCILE_POLICY, SKIP};
use crate::value::json::Json;

const OPERATOR: CloudOperator = CloudOperator::AzureServiceOperator;
const LIST: &str = "spec.resources";
const HOLDERS: [&Kind; 3] = [
    &kinds::AZURE_ASO_MANAGED_CLUSTER,
    &kinds::AZURE_ASO_MANAGED_CONTROL_PLANE,
    &kinds::AZURE_ASO_MANAGED_MACHINE_POOL,
];

/// One rule for each kind in the list. The holder's presets report a list that cannot be read.
pub fn rules_for(request: &Request<'_>) -> Vec<(Provider, &'static NameRule)> {
    static RULES: RuleCache = [const { OnceLock::new() }; CAPACITY];

    let Some(holder) = HOLDERS.into_iter().find(|kind| request.kind.is(kind)) else {
        return Vec::new();
    };
    let items = request.object.at(LIST).and_then(Json::items);
    let items = items.into_iter().flatten().take(MAX_LIST_ITEMS);
    let mut mappings = Vec::from_iter(items.filter_map(find));
    mappings.sort_by_key(|(position, _)| *position);
    mappings.dedup_by_key(|(position, _)| *position);
    mappings.retain(|(_, mapping)| !has_preset(holder, *mapping));
    let rules = mappings
        .into_iter()
        .flat_map(|(position, mapping)| RULES[position].get_or_init(|| [rule(mapping)].into()));
    Vec::from_iter(rules.map(|rule| (provider(OPERATOR), rule)))
}

fn find(item: Json<'_>) -> Option<(usize, Mapping)> {
    let members = item.members().ok()?;
    let text = |key| members.get(key).str().ok().flatten();
    let (api_version, kind) = (text("apiVersion")?, text("kind")?);
    Mapping::find(group_and_version(&api_version).0, &kind)
        .filter(|(_, mapping)| mapping.kind.operator() == OPERATOR)
}

/// Whether the preset from which the row takes its limit judges the holder's list already.
fn has_preset(holder: &Kind, mapping: Mapping) -> bool {
    let preset = mapping.resource_type.limit.preset();
    preset.is_some_and(|preset| preset.kinds.iter().any(|kind| kind == holder.group_kind))
}

fn rule(mapping: Mapping) -> NameRule {
    let group = String::from_iter(mapping.kind.groups(mapping.cloud));
    let policy = format!("@.metadata.annotations[\"{RECONCILE_POLICY}\"]");
    NameRule {
        when: vec![
            is("@.kind", mapping.kind.name),
            is("@.apiVersion", group + "/*"),
            is_not(policy, SKIP),
        ]
        .into(),
        field: vec![format!("{LIST}[].{}", mapping.kind.field()).into()].into(),
        default: Some(Borrowed("{@.metadata.name}")),
        ..rules::unplaced(mapping)
    }
}
