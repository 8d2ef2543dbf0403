//! Every key of the settings that names a kind takes the same spellings.

use serde_json::{Value, json};

use crate::testing::StoppedAt;
use crate::{Invalid, PolicyName};

/// Each key that names a kind, with settings in which its value is `kind`. `api_version` fills the
/// `apiVersion` that some keys have beside them.
fn keys(kind: &str, api_version: Option<&str>) -> Vec<(PolicyName, &'static str, Value)> {
    use PolicyName::*;
    let up = json!([{"name": "up", "type": "Ready", "status": "True"}]);
    let invariants = json!([{"id": "own", "require": "up"}]);
    let judged = json!({"resources": [{"kind": kind, "states": up, "invariants": invariants}]});
    let gates = json!([{"id": "own", "finalizer": "a.test/b", "alternatives": [{"users": "a"}]}]);
    let related = json!({"apiVersions": api_version, "kind": kind, "name": "a", "states": up});
    let compared =
        json!({"kind": "other.test/Other", "related": related, "invariants": invariants});
    #[rustfmt::skip]
    let keys = vec![
        (NamePattern, "rules[0].kinds[0]", json!({"rules": [{"id": "own", "kinds": [kind], "maxLength": 1}]})),
        (HaPdb, "workloadKinds[0].kind", json!({"workloadKinds": [{"apiVersion": api_version, "kind": kind}]})),
        (DeletionConditions, "resources[0].kind", judged.clone()),
        (ConditionPropagation, "resources[0].kind", judged),
        (ConditionPropagation, "resources[0].related.kind", json!({"resources": [compared]})),
        (FinalizerGuard, "resources[0].kind", json!({"resources": [{"kind": kind, "gates": gates}]})),
        (DeletionProtection, "protect[0].kinds[0]", json!({"protect": [{"kinds": [kind]}]})),
        (DeletionProtection, "watch[0]", json!({"watch": [kind]})),
    ];
    keys
}

/// Whether the key is read as naming this group and kind, and no namesake in another group.
fn names(
    (policy, key, settings): &(PolicyName, &str, Value),
    (group, kind): (&str, &str),
) -> Result<bool, Invalid> {
    let named = policy.load(&settings.to_string())?.own_kinds();
    let own = named.iter().find(|own| own.setting == *key).unwrap();
    Ok(own.matches(group, kind) && !own.matches("other.test", kind))
}

#[test]
fn every_key_takes_every_spelling() {
    let (disk, pod) = (("a.test", "Disk"), ("", "Pod"));
    for (written, api_version, meant) in [
        ("a.test/Disk", Some("a.test/v2"), disk),
        ("a.test/v2/Disk", Some("a.test/v2"), disk),
        ("a.test/v2/Disk", None, disk),
        ("Pod", Some("v1"), pod),
        ("/Pod", Some("v1"), pod),
        ("v1/Pod", Some("v1"), pod),
        ("v1/Pod", None, pod),
    ] {
        for key in keys(written, api_version) {
            assert_eq!(names(&key, meant), Ok(true), "{key:?}");
        }
    }
}

#[test]
fn every_key_refuses_a_misspelling_in_the_same_words() {
    for written in [
        "",
        "a.test/",
        "a.test/disks",
        "A.test/Disk",
        "a.test/2/Disk",
        "a/v1/b/Disk",
    ] {
        for (policy, key, settings) in keys(written, Some("a.test/v1")) {
            let error = policy.load(&settings.to_string()).unwrap_err().to_string();
            let expected = format!("{key}: expected group/Kind or group/version/Kind");
            assert!(error.starts_with(&expected), "{error}");
        }
    }
}

#[test]
fn only_name_pattern_takes_a_glob() {
    for key in keys("a.t*/v2/D?sk", None) {
        let expected = (key.0 == PolicyName::NamePattern).then_some(true);
        assert_eq!(names(&key, ("a.test", "Disk")).ok(), expected, "{key:?}");
    }
}

#[test]
fn a_kind_that_is_looked_up_needs_one_version() {
    let beside = |kind, api_version| {
        let keys = keys(kind, api_version).into_iter();
        let keys = keys.filter(|(_, key, _)| key.contains("workload") || key.contains("related"));
        Vec::from_iter(
            keys.map(|key| {
                names(&key, ("a.test", "Disk")).map_err(|error| error.cause().to_owned())
            }),
        )
    };
    assert_eq!(beside("Disk", Some("a.test/v2")), [Ok(true), Ok(true)]);
    let differs = "its group or version differs from the a.test/v2 beside it";
    let lacks = "is required, unless `kind` is written as group/version/Kind";
    for (kind, api_version, cause) in [
        ("b.test/Disk", Some("a.test/v2"), differs),
        ("a.test/v3/Disk", Some("a.test/v2"), differs),
        ("a.test/Disk", None, lacks),
        ("Disk", None, lacks),
    ] {
        assert_eq!(beside(kind, api_version), vec![Err(cause.to_owned()); 2]);
    }
}

#[test]
fn a_version_does_not_narrow_what_is_judged() {
    let disk = json!({"apiVersion": "a.test/v1", "kind": "Disk", "metadata": {"name": "long"}});
    for (written, findings) in [("a.test/v2/Disk", 1), ("*", 1), ("v1/*", 0)] {
        let (policy, _, settings) = keys(written, None).remove(0);
        let policy = policy.load(&settings.to_string()).unwrap();
        let found = policy.survey(&[&disk.to_string()], &StoppedAt("2026-01-01T00:00:00Z"));
        assert_eq!(found[0].len(), findings, "{written}");
    }
}
