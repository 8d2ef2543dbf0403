//! Users' rules: what is refused, and when a pattern is compiled.

use super::*;
use crate::admission::request::Request;
use crate::policies::name_pattern::NamePattern;
use crate::policies::name_pattern::settings::NameSettings;
use crate::policy::Rules;
use crate::policy::settings::Settings;
use crate::value::json::{self, Json};

#[test]
fn a_bad_rule_is_refused_with_its_place() {
    let listed = "spec.items[].name";
    #[rustfmt::skip]
    let refused = [
        (json!({"id": "aks-cluster-name"}), ".id", "another rule"),
        (json!({"id": ""}), ".id", "an id is"),
        (json!({"kinds": []}), ".kinds", "at least one"),
        (json!({"kinds": ["apps/deployments"]}), ".kinds[0]", "group/Kind"),
        (json!({"versions": ["apps/v1"]}), ".versions[0]", "no group"),
        (json!({"versions": ["v1/x"]}), ".versions[0]", "no group"),
        (json!({"kinds": ["Apps/Deployment"]}), ".kinds[0]", "group/Kind"),
        (json!({"field": "a".repeat(513)}), ".field", "not a path"),
        (json!({"template": "{random:0}"}), ".template", "from 1"),
        (json!({"field": listed, "when": [{"field": "spec.a|@.b", "present": true}]}), ".when[0].field", "come first"),
        (json!({"maxLenght": 3}), ".maxLenght", "`maxLength`"),
        (json!({"maxLength": null}), "", "asks nothing"),
        (json!({"maxLength": 0}), ".maxLength", "at least 1"),
        (json!({"maxLength": -1}), ".maxLength", "-1"),
        (json!({"minLength": 10}), ".maxLength", "`minLength`"),
        (json!({"pattern": "("}), ".pattern", "regular expression"),
        (json!({"pattern": "a".repeat(1025)}), ".pattern", "1024 bytes"),
        (json!({"pattern": "(a{1000}){1000}"}), ".pattern", "size limit"),
        (json!({"characters": "[a-z]"}), ".characters", "no brackets"),
        (json!({"characters": "a-z_-."}), ".characters", "hyphen last"),
        (json!({"first": "A-z"}), ".first", "not a set"),
        (json!({"first": "0-z"}), ".first", "not a set"),
        (json!({"first": "z-a"}), ".first", "not a set"),
        (json!({"last": ""}), ".last", "not a set"),
        (json!({"forbiddenWords": ["a", ""]}), ".forbiddenWords[1]", "empty"),
        (json!({"field": []}), ".field", "at least one"),
        (json!({"field": 5}), ".field", "a path or a list"),
        (json!({"field": ""}), ".field", "not a path"),
        (json!({"field": "spec..name"}), ".field", "not a path"),
        (json!({"field": "spec.name."}), ".field", "not a path"),
        (json!({"field": "spec.items[*].name"}), ".field", "not a path"),
        (json!({"field": "spec.items[]name"}), ".field", "not a path"),
        (json!({"field": "metadata.labels.example.com/team"}), ".field", "not a path"),
        (json!({"field": ["spec.a", "spec.b["]}), ".field[1]", "not a path"),
        (json!({"default": "{name}"}), ".default", "needs a `field`"),
        (json!({"field": "spec.a", "default": "{value}"}), ".default", "only a `template`"),
        (json!({"template": "{name"}), ".template", "not closed"),
        (json!({"template": "name}"}), ".template", "has no `{`"),
        (json!({"template": "{}"}), ".template", "unknown term"),
        (json!({"template": "{namspace}"}), ".template", "`namespace`"),
        (json!({"template": "{random:999}"}), ".template", "unknown term"),
        (json!({"template": "{spec.a|'{spec.b|'c'}'}"}), ".template", "nested"),
        (json!({"template": "{@.name}"}), ".template", "needs a `[]`"),
        (json!({"field": listed, "template": "{spec.items[].id}"}), ".template", "write `@`"),
        (json!({"replaceDots": "-"}), ".replaceDots", "only to"),
        (json!({"when": [{"field": "spec.a"}]}), ".when[0]", "exactly one"),
        (json!({"when": [{"field": "spec.a", "in": []}]}), ".when[0].in", "empty"),
        (json!({"when": [{"field": "spec.", "present": true}]}), ".when[0].field", "not a path"),
    ];
    for (change, place, cause) in refused {
        let mut rule = json!({"id": "own", "kinds": ["Service"], "maxLength": 9});
        rule.as_object_mut()
            .unwrap()
            .extend(change.as_object().unwrap().clone());
        let settings = json!({"rules": [rule]}).to_string();
        let error = PolicyName::NamePattern
            .load(&settings)
            .expect_err(&settings);
        assert_eq!(
            error.path(),
            format!("rules[0]{place}"),
            "{change}: {error}"
        );
        assert!(error.cause().contains(cause), "{change}: {error}");
    }
}

#[test]
fn a_misspelt_provider_is_refused() {
    let error = PolicyName::NamePattern
        .load(r#"{"disablePresets": ["azur"]}"#)
        .unwrap_err();
    assert_eq!(error.path(), "disablePresets[0]");
    assert!(error.cause().contains("`azure`"), "{error}");
}

#[test]
fn only_the_pattern_that_a_name_needs_is_compiled() {
    let rule =
        |id, kind, field| json!({"id": id, "kinds": [kind], "field": field, "pattern": "^a"});
    let settings = json!({"rules": [
        rule("other-kind", "batch/Job", "metadata.name"),
        rule("absent-field", "apps/StatefulSet", "spec.serviceName"),
        rule("applies", "apps/StatefulSet", "metadata.name"),
    ]});
    let settings = settings.to_string();
    let settings = Settings::<NameSettings>::read(Json::parse(&settings).unwrap()).unwrap();
    let request = write(
        &object("StatefulSet", json!({"name": "db"}), json!({})),
        None,
        "someone",
    );
    let request = Request::new(json::from_str(&request).unwrap()).unwrap();

    assert_eq!(NamePattern::judge(&request, &settings, &WORLD).len(), 1);
    let compiled = settings
        .own
        .rules
        .iter()
        .map(|own| own.compiled.get().is_some());
    assert_eq!(compiled.collect::<Vec<_>>(), [false, false, true]);
}

#[test]
fn a_template_applies_to_the_default_too() {
    let settings = json!({"rules": [{
        "id": "own", "kinds": ["apps/*"], "field": "spec.serviceName",
        "default": "{name}", "template": "{value}.{namespace}", "maxLength": 6,
    }]});
    let set = object(
        "StatefulSet",
        json!({"name": "db", "namespace": "shop"}),
        json!({}),
    );
    assert!(survey(&settings, &set)[0].cause.contains(r#""db.shop""#));
}
