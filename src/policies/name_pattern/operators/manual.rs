//! The table in words, for `fleetwarden explain`, the manual and the conformance tests.

use strum::VariantArray;

use super::{Mapping, Source, provider, rule_id, rules};
use crate::policies::name_pattern::rule::NameRule;
use crate::policy::finding::{Action, Explanation};
use crate::upstream::cloud_operators::CloudOperator;

/// An operator's kind whose name has a limit in the cloud.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CloudKind {
    /// The operator.
    pub operator: CloudOperator,
    /// The id of the operator's rule.
    pub rule: &'static str,
    /// The entry of `disablePresets` that turns the rule off.
    pub provider: &'static str,
    /// The API groups that have the kind.
    pub groups: Vec<String>,
    /// The kind's name.
    pub name: &'static str,
    /// The field that holds the resource's name.
    pub field: &'static str,
    /// The cloud's name for the type of that resource.
    pub resource_type: &'static str,
    /// The rule's default level for this kind.
    pub level: Action,
    /// Where the limit is stated. This is empty for a limit that has a preset's source.
    pub sources: &'static [Source],
}

/// Every kind of the table. Those of one resource type are neighbours.
pub fn kinds() -> Vec<CloudKind> {
    let describe = |(mapping, sources): (Mapping, _)| {
        let (kind, operator) = (mapping.kind, mapping.kind.operator());
        CloudKind {
            operator,
            rule: rule_id(operator),
            provider: provider(operator).into(),
            groups: kind.groups(mapping.cloud).collect(),
            name: kind.name,
            field: kind.field(),
            resource_type: mapping.resource_type,
            level: mapping.level,
            sources,
        }
    };
    Mapping::all().map(describe).collect()
}

/// The rules for the kinds of this name, in any case.
pub fn rules_for_name(name: &str) -> impl Iterator<Item = NameRule> {
    let is_named = move |(mapping, _): &(Mapping, _)| mapping.kind.name.eq_ignore_ascii_case(name);
    Mapping::all()
        .filter(is_named)
        .flat_map(|(mapping, sources)| {
            rules::of(mapping).into_iter().map(move |mut rule| {
                if !sources.is_empty() {
                    let sources = Vec::from_iter(sources.iter().map(ToString::to_string));
                    rule.source = Some(sources.join("; ").into());
                }
                rule
            })
        })
}

/// The manual's entry for each operator's rule.
pub fn explain() -> impl Iterator<Item = Explanation> {
    CloudOperator::VARIANTS.iter().map(|&operator| Explanation {
        what: format!("A name that {operator} would pass to a cloud that refuses it."),
        why: format!(
            "Kubernetes stores the object, and the operator then retries for ever. In most kinds \
             the name is `{}`. `fleetwarden explain KIND` gives a kind's limit and its source. A \
             limit that has only one source, and no machine-readable one, warns.",
            operator.name_field()
        ),
        example: match operator {
            CloudOperator::Crossplane => "An IAM Role whose name has 65 characters.",
            CloudOperator::AzureServiceOperator => "A StorageAccount named `team-logs`.",
            CloudOperator::Ack => "A Bucket whose `spec.name` is `Team_Logs`.",
            CloudOperator::ConfigConnector => "An IAMServiceAccount named `ci`.",
        }
        .into(),
        fix: "Use a name that fits; the message offers one where it can.".into(),
        ..Explanation::new(rule_id(operator), Action::Deny)
    })
}
