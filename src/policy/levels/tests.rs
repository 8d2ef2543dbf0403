use serde_json::{Value, json};

use crate::testing::{Echo, StoppedAt};
use crate::{Response, validate};

#[derive(Debug, PartialEq)]
enum Outcome {
    Silent,
    Warned,
    Denied,
}
use Outcome::{Denied, Silent, Warned};

/// A person creates `shop/cart`, which breaks `rule`.
fn create(rule: &str) -> Value {
    json!({
        "kind": {"group": "", "version": "v1", "kind": "Thing"},
        "operation": "CREATE",
        "namespace": "shop",
        "userInfo": {"username": "admin", "groups": ["system:authenticated", "sre"]},
        "object": {"metadata": {"name": "cart", "labels": {"tier": "batch"}}, "spec": [rule]},
    })
}

fn audit(mut request: Value) -> Value {
    request["userInfo"] = json!({});
    request
}

fn respond(request: &Value, settings: Value) -> Response {
    let payload = json!({"request": request, "settings": settings}).to_string();
    validate::<Echo>(payload.as_bytes(), &StoppedAt("2027-03-01T23:59:59Z"))
}

fn outcome(request: &Value, settings: Value) -> Outcome {
    let response = respond(request, settings);
    assert_ne!(response.code, Some(400), "{response:?}");
    match (response.accepted, response.warnings.is_empty()) {
        (false, _) => Denied,
        (true, false) => Warned,
        (true, true) => Silent,
    }
}

#[test]
fn blame_sets_the_level_at_admission_but_not_in_an_audit() {
    let table = [
        ("caused", Denied, Denied, Denied),
        ("passing", Warned, Denied, Denied),
        ("tolerated", Warned, Warned, Denied),
        ("mild", Warned, Denied, Warned),
        ("dormant", Silent, Denied, Silent),
    ];
    for (rule, default, strict, audited) in table {
        let request = create(rule);
        assert_eq!(outcome(&request, json!({})), default, "{rule}");
        assert_eq!(
            outcome(&request, json!({"levels": {rule: "deny"}})),
            strict,
            "{rule}"
        );
        assert_eq!(
            outcome(&request, json!({"levels": {rule: "warn"}})),
            Warned,
            "{rule}"
        );
        assert_eq!(
            outcome(&request, json!({"levels": {rule: "off"}})),
            Silent,
            "{rule}"
        );
        assert_eq!(outcome(&audit(request), json!({})), audited, "{rule}");
    }
}

#[test]
fn the_ceiling_holds_everywhere_but_in_an_audit() {
    let rollout = json!({"level": "warn", "levels": {"caused": "deny"}});
    assert_eq!(outcome(&create("caused"), rollout.clone()), Warned);
    assert_eq!(outcome(&audit(create("caused")), rollout), Denied);
}

#[test]
fn an_exemption_needs_all_of_its_fields_to_match() {
    let entry = json!({
        "rules": ["cau*"], "namespaces": ["x", "sh?p"], "names": ["cart"], "labels": {"tier": "b*"},
        "users": ["adm*"], "groups": ["sre"], "until": "2027-03-01",
    });
    assert_eq!(
        outcome(&create("caused"), json!({"exempt": [entry]})),
        Silent
    );
    let misses = json!({
        "rules": ["mild"], "namespaces": [], "names": ["car"], "labels": {"tier": "batch", "a": "*"},
        "users": ["root"], "groups": ["dev"], "until": "2027-03-01T23:59:58Z",
    });
    for (key, miss) in misses.as_object().unwrap() {
        let mut entry = entry.clone();
        entry[key] = miss.clone();
        assert_eq!(
            outcome(&create("caused"), json!({"exempt": [entry]})),
            Denied,
            "{key}"
        );
    }
    let anyone = json!({"exempt": [{"users": ["*"]}]});
    assert_eq!(outcome(&create("caused"), anyone.clone()), Silent);
    assert_eq!(outcome(&audit(create("caused")), anyone), Denied);
}

#[test]
fn a_waiver_must_be_allowed_and_names_its_user() {
    let allowed = json!({"allowWaivers": true});
    let waiving = |list| {
        let mut request = create("caused");
        request["object"]["metadata"]["annotations"] = json!({"fleetwarden/waive": list});
        request
    };
    let response = respond(&waiving("mild, caused"), allowed.clone());
    assert!(response.accepted);
    assert_eq!(response.audit_annotations["waived-by"], "admin");
    assert_eq!(outcome(&waiving("echo"), allowed.clone()), Warned);
    assert_eq!(outcome(&waiving("mild"), allowed.clone()), Denied);
    assert_eq!(outcome(&waiving("caused"), json!({})), Denied);
    assert_eq!(outcome(&audit(waiving("caused")), allowed), Denied);
}

#[test]
fn a_restore_needs_both_the_label_and_the_user() {
    let velero = "system:serviceaccount:openshift-adp:velero";
    let restore = |user, label: &str| {
        let mut request = create("caused");
        request["userInfo"]["username"] = json!(user);
        request["object"]["metadata"]["labels"][label] = json!("nightly");
        request
    };
    let label = "velero.io/restore-name";
    assert_eq!(outcome(&restore(velero, label), json!({})), Warned);
    assert_eq!(outcome(&restore(velero, "other"), json!({})), Denied);
    assert_eq!(outcome(&restore("admin", label), json!({})), Denied);
    let tenant = "system:serviceaccount:shop:velero";
    assert_eq!(outcome(&restore(tenant, label), json!({})), Denied);
    let own = json!({"restoreUsers": ["admin"]});
    assert_eq!(outcome(&restore("admin", label), own.clone()), Warned);
    assert_eq!(outcome(&restore(velero, label), own), Denied);
}

#[test]
fn a_delete_is_refused_only_where_a_rule_blames_it() {
    for (rule, expected) in [
        ("caused", Denied),
        ("tolerated", Warned),
        ("malformed-field", Warned),
        ("lookup-failed", Warned),
    ] {
        let mut request = create(rule);
        request["operation"] = json!("DELETE");
        request["oldObject"] = request["object"].take();
        let strict = json!({"levels": {"tolerated": "deny"}, "onLookupError": "deny"});
        assert_eq!(outcome(&request, strict), expected, "{rule}");
    }
}

#[test]
fn what_cannot_be_checked_never_holds_a_terminating_object() {
    let strict = json!({"onLookupError": "deny"});
    for (rule, terminating) in [
        ("malformed-field", Warned),
        ("lookup-failed", Warned),
        ("caused", Denied),
    ] {
        let mut request = create(rule);
        assert_eq!(outcome(&request, strict.clone()), Denied);
        request["object"]["metadata"]["deletionTimestamp"] = json!("2027-01-01T00:00:00Z");
        assert_eq!(outcome(&request, strict.clone()), terminating);
    }
}

#[test]
fn a_failed_lookup_warns_of_the_grant_and_is_an_error_in_an_audit() {
    let response = respond(&create("lookup-failed"), json!({}));
    assert!(response.accepted);
    assert!(response.warnings[0].contains("{apiVersion: v1, kind: Pod}"));
    let response = respond(&audit(create("lookup-failed")), json!({}));
    assert_eq!((response.accepted, response.code), (false, Some(500)));
    assert_eq!(respond(&audit(create("caused")), json!({})).code, Some(403));
}

#[test]
fn on_lookup_error_raises_no_other_rule() {
    assert_eq!(
        outcome(&create("mild"), json!({"onLookupError": "deny"})),
        Warned
    );
}

#[test]
fn a_connect_is_not_judged() {
    let mut request = create("caused");
    request["operation"] = json!("CONNECT");
    assert_eq!(outcome(&request, json!({})), Silent);
}

#[test]
fn an_object_without_a_name_has_the_requests() {
    let mut request = create("caused");
    request["name"] = request["object"]["metadata"]["name"].take();
    assert_eq!(
        outcome(&request, json!({"exempt": [{"names": ["cart"]}]})),
        Silent
    );
}
