//! Every way a host call can fail, on every request of every case that makes one.

use std::cell::Cell;

use fleetwarden_check::Call;
use fleetwarden_rules::{Lookup, LookupError, Response, Timestamp, World};
use serde_json::Value;

use crate::{POLICIES, each_request, validate};

/// A cluster that gives the same reply to every look-up.
struct Broken<'a> {
    reply: &'a Result<String, LookupError>,
    now: Timestamp,
    asked: Cell<bool>,
}

impl World for Broken<'_> {
    fn look_up(&self, _: &Lookup<'_>) -> Result<String, LookupError> {
        self.asked.set(true);
        self.reply.clone()
    }

    fn now(&self) -> Timestamp {
        self.now
    }
}

/// Calls `check` with the module's answer wherever `reply` was given, after making sure that the
/// rules answer the same natively.
fn with_reply(
    reply: &Result<String, LookupError>,
    mut check: impl FnMut(&str, Call<'_>, &Response),
) {
    for policy in POLICIES.iter() {
        let mut asked = false;
        for case in policy.cases().unwrap() {
            let module = policy.module_for(case.settings()).unwrap();
            let rules = policy.name.load(case.settings()).unwrap();
            each_request(&case, |call| {
                let world = Broken {
                    reply,
                    now: call.world.now(),
                    asked: Cell::new(false),
                };
                let native = rules.admit(call.request, &world).unwrap().response();
                if world.asked.get() {
                    asked = true;
                    let response = validate(&module, call.payload().as_bytes(), &world);
                    let title = format!("{} with {reply:?}", case.title);
                    assert_eq!(response, native, "{title}");
                    check(&title, call, &response);
                }
            });
        }
        let kinds = &policy.module().unwrap().metadata().context_aware_resources;
        assert_eq!(
            asked,
            !kinds.is_empty(),
            "{} is granted {kinds:?}",
            policy.name
        );
    }
}

/// An audit reports an error. At admission the request goes on with a warning that has `words`,
/// unless `onLookupError` says otherwise; a fault that needs no look-up may still deny it.
fn assert_reported(reply: Result<String, LookupError>, words: &str) {
    with_reply(&reply, |title, call, response| {
        let payload: Value = serde_json::from_str(&call.payload()).unwrap();
        let reports = |line: &str| line.starts_with("[lookup-failed]") && line.contains(words);
        let denied = response
            .message
            .iter()
            .flat_map(|message| message.lines())
            .any(reports);
        let warned = response.warnings.iter().any(|warning| reports(warning));
        let as_designed = if payload.pointer("/request/userInfo/username").is_none() {
            denied && response.code == Some(500)
        } else if payload["settings"]["onLookupError"] == "deny" {
            denied || warned
        } else {
            let healthy = call
                .policy
                .load(call.settings)
                .unwrap()
                .admit(call.request, call.world);
            warned
                && (response.accepted
                    || is_denied_only_by_a_mark(response)
                    || !healthy.unwrap().response().accepted)
        };
        assert!(as_designed, "{title}: {response:?}");
    });
}

/// Whether nothing but an object's own mark denies. That needs no look-up, and stands unless
/// its cluster is known to be deleting.
fn is_denied_only_by_a_mark(response: &Response) -> bool {
    let mut denials = response.message.iter().flat_map(|message| message.lines());
    denials.all(|denial| denial.starts_with("[protected]"))
}

#[test]
fn a_missing_grant_is_named() {
    assert_reported(Err(LookupError::NotGranted), "contextAwareResources");
    assert_reported(Err(LookupError::NoCapability), "host capabilities");
    let user = "system:serviceaccount:kubewarden:fleetwarden".into();
    assert_reported(
        Err(LookupError::Forbidden { user }),
        "a ClusterRole with get",
    );
}

#[test]
fn the_hosts_own_error_is_shown() {
    assert_reported(
        Err(LookupError::Failed("connection refused".into())),
        "connection refused",
    );
}

#[test]
fn a_garbage_reply_is_reported() {
    for garbage in [
        "",
        "<html>Bad Gateway",
        r#"{"items": [{"metadata""#,
        "[]",
        "7",
    ] {
        assert_reported(Ok(garbage.into()), "cannot be read");
    }
}

#[test]
fn an_unknown_kind_denies_no_write_that_a_healthy_cluster_allows() {
    with_reply(&Err(LookupError::UnknownKind), |title, call, response| {
        let healthy = call
            .policy
            .load(call.settings)
            .unwrap()
            .admit(call.request, call.world);
        let only_says_so = response
            .message
            .iter()
            .all(|warning| warning.starts_with("[lookup-failed]"));
        assert!(
            only_says_so
                || is_denied_only_by_a_mark(response)
                || !healthy.unwrap().response().accepted,
            "{title}: {response:?}"
        );
    });
}

#[test]
fn a_missing_object_is_judged_as_the_rules_judge_it() {
    with_reply(&Err(LookupError::NotFound), |title, _, response| {
        assert_ne!(response.code, Some(400), "{title}: {response:?}");
    });
}
