//! The objects of Azure Service Operator that CAPZ's kinds hold, and that CAPZ applies as they are.

use std::borrow::Cow::Borrowed;
use std::mem;
use std::sync::OnceLock;

use super::rules::{self, is};
use super::{CAPACITY, Mapping, RuleCache, provider};
use crate::admission::request::Request;
use crate::kubernetes::Object;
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
    let (mut seen, mut found) = ([false; CAPACITY], Vec::new());
    for (position, mapping) in items.filter_map(find) {
        if !mem::replace(&mut seen[position], true) && !has_preset(holder, mapping) {
            let rules = RULES[position].get_or_init(|| [rule(mapping)].into());
            found.extend(rules.iter().map(|rule| (provider(OPERATOR), rule)));
        }
    }
    found
}

/// Whether `field`, in the list items at `positions`, is in an embedded object that only observes
/// its resource.
pub fn is_only_observed(holder: &Object<'_>, field: &str, positions: &[usize]) -> bool {
    let is_embedded = field.starts_with(LIST) && HOLDERS.iter().any(|kind| holder.is(kind));
    let position = positions.first().filter(|_| is_embedded);
    position.is_some_and(|position| {
        let policy = format!("{LIST}[{position}].metadata.annotations[\"{RECONCILE_POLICY}\"]");
        holder.str_at(&policy).as_deref() == Some(SKIP)
    })
}

/// The list item of `holder` that `field`, which has its positions, is in.
pub fn item_of<'f>(holder: &Object<'_>, field: &'f str) -> Option<&'f str> {
    let is_embedded = field.starts_with(LIST) && HOLDERS.iter().any(|kind| holder.is(kind));
    field.split_inclusive(']').next().filter(|_| is_embedded)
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
    let preset = mapping.limit.preset();
    preset.is_some_and(|preset| preset.kinds.iter().any(|kind| kind == holder.group_kind))
}

fn rule(mapping: Mapping) -> NameRule {
    let group = String::from_iter(mapping.kind.groups(mapping.cloud));
    NameRule {
        when: vec![
            is("@.kind", mapping.kind.name),
            is("@.apiVersion", group + "/*"),
        ]
        .into(),
        field: vec![format!("{LIST}[].{}", mapping.kind.field()).into()].into(),
        default: Some(Borrowed("{@.metadata.name}")),
        ..rules::unplaced(mapping, mapping.limit)
    }
}
