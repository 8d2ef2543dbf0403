//! Turns a row of the table into rules for one of its kinds.

use std::borrow::Cow::Borrowed;

use super::{Limit, Mapping, rule_id};
use crate::policies::name_pattern::presets::NO_TEST;
use crate::policies::name_pattern::rule::{NameRule, Text, When};
use crate::upstream::cloud_operators::{CloudOperator, NAME_PARAMETER};

/// The rules for an object of the mapping's kind.
pub fn of(mapping: Mapping) -> Vec<NameRule> {
    let name = || format!("{}|name", mapping.kind.field());
    let (mut rules, mut unmatched) = (Vec::new(), Vec::new());
    for variant in mapping.limit.variants {
        let (glob, limit) = variant.glob_and_limit();
        let mut rule = placed(mapping, &limit);
        rule.when.to_mut().extend_from_slice(&unmatched);
        rule.when.to_mut().push(is(name(), glob.clone()));
        unmatched.push(is_not(name(), glob));
        rules.push(rule);
    }
    let mut usual = placed(mapping, mapping.limit);
    usual.when.to_mut().append(&mut unmatched);
    rules.insert(0, usual);
    rules
}

/// The mapping's rule, on the field in which its kind has the name.
fn placed(mapping: Mapping, limit: &Limit) -> NameRule {
    let (operator, field) = (mapping.kind.operator(), mapping.kind.field());
    let mut rule = unplaced(mapping, limit);
    rule.field = vec![Borrowed(field)].into();
    if operator.defaults_to_own_name(field) {
        rule.default = Some(Borrowed("{name}"));
        if operator == CloudOperator::Crossplane {
            // In a provider's release whose kind has this parameter, the external name is an ID.
            rule.when.to_mut().push(When {
                field: Borrowed(NAME_PARAMETER),
                present: Some(false),
                ..NO_TEST
            });
        }
    }
    rule
}

/// The mapping's rule, but for the field that it judges.
pub fn unplaced(mapping: Mapping, limit: &Limit) -> NameRule {
    let (kind, mut rule) = (mapping.kind, limit.requirements());
    rule.id = Borrowed(rule_id(kind.operator()));
    rule.level = mapping.level;
    rule.becomes = Some(format!("the {} name", mapping.resource_type).into());
    for group in kind.groups(mapping.cloud) {
        let group_kind = format!("{group}/{}", kind.name);
        rule.kinds.to_mut().push(group_kind.into());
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

fn is_not(field: impl Into<Text>, glob: impl Into<Text>) -> When {
    When {
        field: field.into(),
        not_in: Some(vec![glob.into()].into()),
        ..NO_TEST
    }
}
