//! Turns a row of the table into rules for one of its kinds.

use std::borrow::Cow::Borrowed;

use super::{Mapping, rule_id};
use crate::policies::name_pattern::presets::NO_TEST;
use crate::policies::name_pattern::rule::{NameRule, Text, Texts, When};
use crate::upstream::cloud_operators::{CloudOperator, NAME_PARAMETER};

/// The rules for an object of the mapping's kind.
pub fn of(mapping: Mapping) -> Vec<NameRule> {
    let (operator, field) = (mapping.kind.operator(), mapping.kind.field());
    let has_default = operator.defaults_to_own_name(field);
    let mut rule = NameRule {
        field: vec![Borrowed(field)].into(),
        default: has_default.then_some(Borrowed("{name}")),
        ..unplaced(mapping)
    };
    if operator == CloudOperator::Crossplane && has_default {
        // In a provider's release whose kind has this parameter, the external name is an ID.
        rule.when.to_mut().push(When {
            field: Borrowed(NAME_PARAMETER),
            present: Some(false),
            ..NO_TEST
        });
    }
    let Some(most) = mapping.resource_type.limit.most_with_dots else {
        return vec![rule];
    };
    let mut dotted = rule.clone();
    let name = format!("{field}|name");
    dotted.max_length = Some(most.into());
    dotted.when.to_mut().push(is(name.clone(), "*.*"));
    rule.when.to_mut().push(is_not(name, "*.*"));
    vec![rule, dotted]
}

/// The mapping's rule, but for the field that it judges.
pub fn unplaced(mapping: Mapping) -> NameRule {
    let Mapping {
        cloud,
        resource_type,
        kind,
    } = mapping;
    let groups = kind.groups(cloud);
    let mut rule = NameRule {
        id: Borrowed(rule_id(kind.operator())),
        level: resource_type.level(),
        kinds: Texts::from_iter(groups.map(|group| [&group, "/", kind.name].concat().into())),
        becomes: Some(["the ", resource_type.name, " name"].concat().into()),
        ..resource_type.limit.requirements()
    };
    if !resource_type.sources.is_empty() {
        let sources = resource_type.sources.iter().map(ToString::to_string);
        rule.source = Some(Vec::from_iter(sources).join("; ").into());
    }
    rule
}

pub fn is(field: impl Into<Text>, glob: impl Into<Text>) -> When {
    When {
        field: field.into(),
        one_of: Some(vec![glob.into()].into()),
        ..NO_TEST
    }
}

pub fn is_not(field: impl Into<Text>, glob: impl Into<Text>) -> When {
    When {
        field: field.into(),
        not_in: Some(vec![glob.into()].into()),
        ..NO_TEST
    }
}
