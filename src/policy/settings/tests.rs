use super::*;
use crate::testing::{Echo, EchoSettings};

fn load(text: &str) -> Result<Settings<EchoSettings>, String> {
    Settings::load::<Echo>(text).map_err(|error| error.to_string())
}

#[test]
fn empty_and_null_settings_are_the_defaults() {
    for text in [
        "",
        "null",
        "{}",
        "{ }",
        r#"{"levels":null,"minReplicas":null}"#,
    ] {
        assert_eq!(load(text).unwrap().own.min_replicas, 0);
    }
}

#[test]
fn both_parts_are_read_from_one_object() {
    let settings = load(r#"{"minReplicas":3,"level":"warn"}"#).unwrap();
    assert_eq!(
        (settings.own.min_replicas, settings.common.level),
        (3, Some(Level::Warn))
    );
}

#[test]
fn a_bare_off_that_kubectl_made_false_is_off() {
    let settings = load(r#"{"levels":{"caused":false}}"#).unwrap();
    assert_eq!(settings.common.levels["caused"], Action::Off);
}

#[test]
fn bad_settings_are_refused_with_their_place() {
    let cases = [
        (
            r#"{"exmept":[]}"#,
            "exmept: unknown key `exmept`; did you mean `exempt`?",
        ),
        (
            r#"{"minreplica":1}"#,
            "minreplica: unknown key `minreplica`; did you mean `minReplicas`?",
        ),
        (
            r#"{"zzz":1}"#,
            "zzz: unknown key `zzz`; expected one of minReplicas, level, levels,",
        ),
        (
            r#"{"minReplicas":-1}"#,
            "minReplicas: expected an integer from 0",
        ),
        (
            r#"{"exempt":[[]]}"#,
            "exempt[0]: expected an object, found a list",
        ),
        (
            r#"{"level":false}"#,
            "level: expected one of warn, deny, found false",
        ),
        (
            r#"{"onLookupError":1}"#,
            "onLookupError: expected one of allow, deny, found the number 1",
        ),
        (
            r#"{"level":"off"}"#,
            "level: unknown value `off`; expected one of warn, deny",
        ),
        (
            r#"{"levels":{"cuased":"warn"}}"#,
            "levels.cuased: unknown rule `cuased`; did you mean `caused`?",
        ),
        (
            r#"{"levels":{"caused":"Warn"}}"#,
            "levels.caused: unknown value `Warn`; did you mean `warn`?",
        ),
        (
            r#"{"levels":{"caused":true}}"#,
            "levels.caused: expected one of off, warn, deny, found true",
        ),
        (
            r#"{"levels":{"lookup-failed":"off"}}"#,
            "levels.lookup-failed: this rule is set by",
        ),
        (
            r#"{"exempt":[{"namespace":["a"]}]}"#,
            "exempt[0].namespace: unknown key `namespace`; did you mean `namespaces`?",
        ),
        (
            r#"{"exempt":[{"names":"a"}]}"#,
            "exempt[0].names: expected a list, found the string \"a\"",
        ),
        (
            r#"{"exempt":[{"rules":["caused","x*"]}]}"#,
            "exempt[0].rules[1]: unknown rule `x*`",
        ),
        (
            r#"{"exempt":[{"names":["a"],"until":"March"}]}"#,
            "exempt[0].until: expected a date",
        ),
        (
            r#"{"exempt":[{"reason":"why not","labels":{}}]}"#,
            "exempt[0]: this would exempt everything",
        ),
        ("[]", "expected an object, found a list"),
        (r#"{"level":"#, "the JSON is cut short"),
    ];
    for (text, expected) in cases {
        let error = load(text).unwrap_err();
        assert!(error.starts_with(expected), "{text}: {error}");
    }
}

#[test]
fn a_users_rule_id_must_fit_an_audit_annotation() {
    for id in ["a", "stage-prefix.v2", &"a".repeat(63)] {
        assert_eq!(validate_rule_id(id, &["taken"]), Ok(()));
    }
    for id in [
        "",
        "-a",
        "a-",
        "a,b",
        "é",
        "taken",
        "malformed-field",
        &"a".repeat(64),
    ] {
        assert!(validate_rule_id(id, &["taken"]).is_err(), "{id}");
    }
}
