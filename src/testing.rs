//! What this crate's tests share.

use proptest::test_runner::{Config, RngSeed};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::admission::request::Request;
use crate::kubernetes::kinds::group_and_version;
use crate::policy::Rules;
use crate::policy::finding::{Blame, Fault};
use crate::policy::settings::Settings;
use crate::value::json::Json;
use crate::{Action, Explanation, Lookup, LookupError, Timestamp, World};

/// The settings of a property test that runs the same `cases` every time.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x666c_6565_7477),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A CREATE, or an UPDATE if there is an old object. With no user it is the audit scan's.
pub fn write(object: &Value, old: Option<&Value>, user: &str) -> String {
    let (group, version) = group_and_version(object["apiVersion"].as_str().unwrap());
    let request = json!({
        "kind": {"group": group, "version": version, "kind": object["kind"]},
        "operation": if old.is_some() { "UPDATE" } else { "CREATE" },
        "userInfo": {"username": user},
        "object": object,
        "oldObject": old,
    });
    request.to_string()
}

/// A cluster that grants no look-up, with its clock stopped at an RFC 3339 time.
pub struct StoppedAt(pub &'static str);

impl World for StoppedAt {
    fn look_up(&self, _: &Lookup<'_>) -> Result<String, LookupError> {
        Err(LookupError::NotGranted)
    }

    fn now(&self) -> Timestamp {
        self.0.parse().unwrap()
    }
}

/// A policy that reports the faults that the object's `spec` lists, to test what surrounds rules.
pub struct Echo;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct EchoSettings {
    pub min_replicas: u32,
}

impl Rules for Echo {
    const NAME: &str = "echo";
    const CHECKS: crate::Checks = crate::Checks::WRITES;
    type Settings = EchoSettings;

    fn rule_ids(_: &EchoSettings) -> Vec<&str> {
        vec!["caused", "passing", "tolerated", "mild", "dormant"]
    }

    fn explain(_: &EchoSettings) -> Vec<Explanation> {
        Vec::new()
    }

    fn registration() -> crate::Registration {
        crate::Registration::default()
    }

    fn judge(request: &Request<'_>, _: &Settings<EchoSettings>, _: &dyn World) -> Vec<Fault> {
        let fault = |id: Json<'_>| {
            let id = id.str().unwrap().unwrap().into_owned();
            let fault = |default| Fault::new(id.clone(), default, "Cause.", "Fix.");
            let lookup = Lookup::list("v1", "Pod", &[]);
            match id.as_str() {
                "passing" => fault(Action::Deny).blame(Blame::Passing),
                "tolerated" => fault(Action::Deny).blame(Blame::Tolerated),
                "mild" => fault(Action::Warn),
                "dormant" => fault(Action::Off),
                "lookup-failed" => Fault::lookup_failed(&lookup, &LookupError::NotGranted),
                _ => fault(Action::Deny),
            }
        };
        request
            .object
            .field("spec", Json::items)
            .unwrap()
            .map(fault)
            .collect()
    }
}
