//! The policy's own settings, and which rules they apply to a request.

use serde::Deserialize;

use super::inspect::{ActiveRule, LazyPattern};
use super::operators;
use super::presets::{self, Provider};
use super::rule::{NameRule, Text};
use crate::admission::request::{Phase, Request};
use crate::kubernetes::kinds::Kind;
use crate::policy::finding::Action;
use crate::policy::settings::Settings;
use crate::upstream::cloud_operators::CloudOperator;
use crate::value::text;

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct NameSettings {
    /// The providers whose presets are off. For a single preset, use `levels`.
    pub disable_presets: Vec<Provider>,
    /// Your own rules, beside the presets.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<NameRule>"))]
    pub rules: Vec<OwnRule>,
}

impl NameSettings {
    /// The presets and then the user's rules, including those that are off.
    pub(super) fn all_rules(&self) -> impl Iterator<Item = &NameRule> {
        let presets = presets::all().map(|(_, rule)| rule);
        presets.chain(self.rules.iter().map(|own| &own.rule))
    }
}

#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct OwnRule {
    pub rule: NameRule,
    #[serde(skip)]
    pub compiled: LazyPattern,
}

/// The rules for the kind of `request` that are not off.
pub fn active<'a>(
    settings: &'a Settings<NameSettings>,
    request: &Request<'_>,
) -> Vec<ActiveRule<'a>> {
    select(settings, request, RuleFilter::On)
}

/// Like [`active`], but includes the rules that are off.
pub fn applicable<'a>(
    settings: &'a Settings<NameSettings>,
    request: &Request<'_>,
) -> Vec<ActiveRule<'a>> {
    select(settings, request, RuleFilter::All)
}

#[derive(Clone, Copy, PartialEq)]
enum RuleFilter {
    On,
    All,
}

fn select<'a>(
    settings: &'a Settings<NameSettings>,
    request: &Request<'_>,
    wanted: RuleFilter,
) -> Vec<ActiveRule<'a>> {
    let kind = &request.kind;
    let mut active = Vec::with_capacity(16);
    let mut add = |rule: &'a NameRule, compiled| {
        if (!rule.offline_only || request.phase == Phase::Offline)
            && (rule.versions.is_empty() || text::any_glob(&rule.versions, &kind.version))
            && (wanted == RuleFilter::All
                || settings.common.action(&rule.id, rule.level) != Action::Off)
        {
            active.push(ActiveRule {
                rule,
                compiled,
                is_in_file: request.phase == Phase::Offline,
            });
        }
    };
    let row = Kind::find(&kind.group, &kind.name);
    let is_import = |provider, rule: &NameRule| {
        let imports = |field: &Text| {
            operators::imports::is_certain(CloudOperator::Crossplane, request, field)
        };
        provider == Provider::Crossplane && rule.field.iter().any(imports)
    };
    let presets = row.into_iter().flat_map(presets::for_kind);
    let presets = presets.filter(|(provider, rule)| !is_import(*provider, rule));
    for (provider, rule) in presets.chain(operators::rules_for(request)) {
        if wanted == RuleFilter::All || !settings.own.disable_presets.contains(&provider) {
            add(rule, None);
        }
    }
    for OwnRule { rule, compiled } in &settings.own.rules {
        if rule.kinds.iter().any(|pattern| kind.matches(pattern)) {
            add(rule, Some(compiled));
        }
    }
    active
}
