//! What must hold for every row of the table.

use std::collections::BTreeSet;

use serde_json::json;

use super::*;
use crate::policies::name_pattern::{presets, validate};
use crate::testing::{StoppedAt, write};
use crate::{Level, PolicyName};

#[test]
fn every_row_gives_valid_rules_with_a_limit_and_a_source() {
    for (mapping, sources) in Mapping::all() {
        let name = mapping.resource_type;
        let preset_denies = (mapping.limit.preset()).is_some_and(|rule| rule.level == Action::Deny);
        assert!(preset_denies || !sources.is_empty(), "{name} has no source");
        for rule in rules::of(mapping) {
            validate::rule(&rule).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert!(rule.reads_text(), "{name} has no limit, or names no preset");
        }
    }
}

#[test]
fn no_resource_type_has_two_rows() {
    let mut names = BTreeSet::new();
    for row in CLOUDS.iter().flat_map(|(_, rows)| *rows) {
        assert!(names.insert(row.name.to_lowercase()), "{}", row.name);
    }
}

#[test]
fn every_kind_is_found_in_its_own_row_and_has_no_preset() {
    for (mapping, _) in Mapping::all() {
        for group in mapping.kind.groups(mapping.cloud) {
            let kind = format!("{group}/{}", mapping.kind.name);
            let (_, found) = Mapping::find(&group, mapping.kind.name).expect(&kind);
            assert_eq!(found.resource_type, mapping.resource_type, "{kind}");
            let mut with_presets = presets::all().flat_map(|(_, rule)| rule.kinds.iter());
            assert!(!with_presets.any(|known| *known == kind), "{kind}");
            assert!(Mapping::find(&format!("x{group}"), mapping.kind.name).is_none());
        }
    }
}

#[test]
fn every_kind_has_its_rows_level_past_its_greatest_length_and_no_finding_at_it() {
    let policy = PolicyName::NamePattern.load("{}").unwrap();
    let mut denying = 0;
    for (mapping, _) in Mapping::all() {
        let (kind, rule) = (mapping.kind, rules::unplaced(mapping, mapping.limit));
        let Some(most) = rule.max_length else {
            continue;
        };
        let levels = |length: usize| {
            let group = kind.groups(mapping.cloud).last().unwrap();
            let mut object =
                json!({"apiVersion": group + "/v1", "kind": kind.name, "metadata": {"name": "x"}});
            let place = match kind.field().strip_prefix("spec.") {
                Some(path) => (path.split('.')).fold(&mut object["spec"], |at, key| &mut at[key]),
                None => &mut object["metadata"]["name"],
            };
            *place = "a".repeat(length).into();
            let request = write(&object, None, "someone");
            let verdict = policy.admit(&request, &StoppedAt("2026-01-01T00:00:00Z"));
            Vec::from_iter(verdict.unwrap().findings().iter().map(|found| found.level))
        };
        let denies = rule.level == Action::Deny;
        let level = if denies { Level::Deny } else { Level::Warn };
        assert_eq!(levels(most), [], "{:?}", rule.kinds);
        assert_eq!(levels(most + 1), [level], "{:?}", rule.kinds);
        denying += usize::from(denies);
    }
    assert!(denying >= 300, "only {denying} kinds deny");
}
