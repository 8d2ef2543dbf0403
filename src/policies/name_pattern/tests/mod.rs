//! What the cases in policies/name-pattern cannot show: properties, settings errors and limits.

mod own_rules;
mod properties;
mod settings;

use serde_json::{Value, json};

use super::fields::MAX_LIST_ITEMS;
use super::inspect::MAX_REPORTED;
use super::{presets, validate};
use crate::kubernetes::kinds;
use crate::testing::{StoppedAt, write};
use crate::{Finding, Level, PolicyName};

const IF_APPLIED: &str = "If it is already applied, renaming deletes it: exempt it instead.";
/// [`WORLD`] answers no look-up, so the rule that compares clusters is left to the cases.
const ONE_OBJECT: &str = r#"{"levels": {"shared-cloud-resources": "off"}}"#;
const WORLD: StoppedAt = StoppedAt("2026-01-01T00:00:00Z");

/// An object of a kind that has presets.
fn object(kind: &str, metadata: Value, spec: Value) -> Value {
    let kind = kinds::ALL.iter().find(|known| known.name == kind).unwrap();
    let api_version = kind.api_versions[0];
    json!({"apiVersion": api_version, "kind": kind.name, "metadata": metadata, "spec": spec})
}

fn survey(settings: &Value, object: &Value) -> Vec<Finding> {
    let policy = PolicyName::NamePattern.load(&settings.to_string()).unwrap();
    policy.survey(&[&object.to_string()], &WORLD).remove(0)
}

fn admit(object: &Value, old: Option<&Value>) -> Vec<Finding> {
    let policy = PolicyName::NamePattern.load(ONE_OBJECT).unwrap();
    policy
        .admit(&write(object, old, "someone"), &WORLD)
        .unwrap()
        .findings()
        .to_vec()
}

#[test]
fn presets_pass_the_checks_on_users_rules_and_name_a_source() {
    let mut taken = Vec::new();
    for (_, rule) in presets::all() {
        crate::policy::settings::validate_rule_id(&rule.id, &taken).unwrap();
        validate::rule(rule).unwrap_or_else(|error| panic!("{}: {error}", rule.id));
        assert!(
            rule.source.is_some() && rule.becomes.is_some(),
            "{}",
            rule.id
        );
        assert_eq!(rule.pattern, None, "{} would compile a pattern", rule.id);
        taken.push(&rule.id);
    }
}

#[test]
fn every_kind_of_a_preset_is_in_the_table() {
    let found = kinds::ALL.iter().flat_map(presets::for_kind).count();
    let named = presets::all().flat_map(|(_, rule)| rule.kinds.iter());
    assert_eq!(found, named.count());
}

#[test]
fn offline_a_generate_name_stands_for_the_name() {
    let machine = |prefix: &str| object("GCPMachine", json!({"generateName": prefix}), json!({}));
    assert_eq!(survey(&json!({}), &machine("demo-")), []);
    assert_eq!(survey(&json!({}), &machine(&"a".repeat(200))), []);
    let found = survey(&json!({}), &machine("7demo-"));
    assert_eq!(found[0].field.as_deref(), Some("metadata.generateName"));
    assert_eq!(
        found[0].fix,
        format!(r#"Use generateName "demo-". {IF_APPLIED}"#)
    );
}

fn with_bad_subnets(count: usize) -> Value {
    let subnets: Vec<_> = (0..count)
        .map(|index| json!({"name": format!("{index}.")}))
        .collect();
    let spec = json!({"networkSpec": {"subnets": subnets}});
    object("AzureCluster", json!({"name": "demo"}), spec)
}

#[test]
fn a_long_list_of_bad_names_is_counted_and_denies_only_when_it_grows() {
    let (many, more) = (
        with_bad_subnets(MAX_LIST_ITEMS - 1),
        with_bad_subnets(MAX_LIST_ITEMS),
    );
    let found = admit(&many, None);
    assert_eq!(found.len(), MAX_REPORTED + 1);
    assert!(found[MAX_REPORTED].cause.starts_with("2967 more names"));

    let levels = |new| {
        admit(new, Some(&many))
            .iter()
            .map(|finding| finding.level)
            .collect::<Vec<_>>()
    };
    assert_eq!(levels(&many), [Level::Warn]);
    assert_eq!(levels(&more), [Level::Deny]);
}

#[test]
fn a_long_list_gets_fewer_offers_and_every_finding() {
    let judge = |items: usize| {
        let rule = json!({"id": "own", "kinds": ["*"], "field": "spec.a[]", "characters": "a-z"});
        let spec = json!({"a": ([vec!["A"; 12], vec!["b"; items - 12]].concat())});
        let mut object = object("StatefulSet", json!({"name": "a"}), spec);
        object["kind"] = "Other".into();
        let found = survey(&json!({"rules": [rule]}), &object);
        assert_eq!(found.len(), 12);
        Vec::from_iter(found.iter().map(|finding| finding.fix.contains("\"a\"")))
    };
    assert_eq!(judge(100), [true; 12]);
    let offered = judge(MAX_LIST_ITEMS);
    assert_eq!((offered[0], offered[11]), (true, false));
}

#[test]
fn a_list_past_the_limit_is_refused_unless_it_was_already() {
    let cluster = |count| {
        let spec = json!({"networkSpec": {"subnets": vec![json!({"name": "a"}); count]}});
        object("AzureCluster", json!({"name": "demo"}), spec)
    };
    assert_eq!(admit(&cluster(MAX_LIST_ITEMS), None), []);
    let long = cluster(MAX_LIST_ITEMS + 1);
    let found = admit(&long, None);
    assert_eq!((found.len(), found[0].level), (1, Level::Deny));
    assert!(
        found[0]
            .cause
            .starts_with("spec.networkSpec.subnets: has over 3000 items")
    );
    assert_eq!(admit(&long, Some(&long))[0].level, Level::Warn);
}

#[test]
fn a_huge_name_is_refused_in_few_words() {
    let spec = json!({"networkSpec": {"vnet": {
        "name": "é".repeat(100_000),
        "peerings": [{"remoteVnetName": "a"}],
    }}});
    let found = admit(&object("AzureCluster", json!({"name": "demo"}), spec), None);
    assert_eq!(found.len(), 2);
    for finding in found {
        assert!(
            finding.cause.contains("is over 1024 bytes long"),
            "{finding:?}"
        );
        assert!(finding.message().len() < 500, "{finding:?}");
    }
}

#[test]
fn each_limit_takes_its_own_value() {
    let longest_path =
        json!({"id": "own", "kinds": ["*"], "field": "a".repeat(512), "maxLength": 1});
    let settings = json!({"rules": [longest_path]}).to_string();
    assert_eq!(PolicyName::NamePattern.load(&settings).err(), None);
    let is_refused = |name: usize, pattern: usize| {
        let rule = json!({"id": "own", "kinds": ["*"], "field": "spec.a", "pattern": format!("a|{}", "b".repeat(pattern - 2))});
        let object = object(
            "StatefulSet",
            json!({"name": "a"}),
            json!({"a": "a".repeat(name)}),
        );
        !survey(&json!({"rules": [rule]}), &object).is_empty()
    };
    assert_eq!((is_refused(1024, 1024), is_refused(1025, 3)), (false, true));
    assert_eq!(
        admit(&with_bad_subnets(MAX_REPORTED), None).len(),
        MAX_REPORTED
    );
}

#[test]
fn a_preset_denies_a_controller_too() {
    let request = write(
        &object("GCPMachine", json!({"name": "7a"}), json!({})),
        None,
        "system:serviceaccount:capi-system:capi-manager",
    );
    let policy = PolicyName::NamePattern.load("{}").unwrap();
    assert_eq!(
        policy.admit(&request, &WORLD).unwrap().findings()[0].level,
        Level::Deny
    );
}

#[test]
fn an_object_that_exists_is_offered_no_change_that_would_replace_it() {
    let aks = |metadata| {
        object(
            "AzureManagedControlPlane",
            metadata,
            json!({"resourceGroupName": "a!"}),
        )
    };
    let new = aks(json!({"name": "prod.eu", "creationTimestamp": null}));
    assert!(
        survey(&json!({}), &new)
            .iter()
            .all(|finding| finding.replacement.is_some())
    );

    let policy = PolicyName::NamePattern.load(ONE_OBJECT).unwrap();
    let audited = policy.admit(&write(&new, None, ""), &WORLD).unwrap();
    let dumped = survey(
        &json!({}),
        &aks(json!({"name": "prod.eu", "resourceVersion": "7"})),
    );
    for findings in [audited.findings(), &dumped] {
        assert!(findings.len() > 1);
        for finding in findings {
            assert!(
                finding.fix.contains("It exists") && !finding.fix.contains("Name it"),
                "{finding:?}"
            );
            assert_eq!(finding.replacement, None);
        }
    }
}
