//! Connects a policy to Kubewarden's host.

use std::time::Duration;

use fleetwarden_rules::{Lookup, LookupError, Policy, Timestamp, World};
use kubewarden_policy_sdk::protocol_version_guest;
use kubewarden_policy_sdk::wapc_guest::{self, register_function};
use serde_json::{Value, json};

use crate::clock;

/// Offers the host the three operations that Kubewarden calls.
pub fn register<P: Policy>() {
    register_function("protocol_version", protocol_version_guest);
    register_function("validate", |payload| {
        let response = fleetwarden_rules::validate::<P>(payload, &HostWorld);
        Ok(serde_json::to_vec(&response)?)
    });
    register_function("validate_settings", |payload| {
        let response = fleetwarden_rules::validate_settings::<P>(payload);
        Ok(serde_json::to_vec(&response)?)
    });
}

struct HostWorld;

impl World for HostWorld {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        call(lookup.operation(), serde_json::to_vec(lookup))
            .map_err(|error| LookupError::from_host(&error.to_string()))
    }

    fn can_list(&self, user: &str, lookup: &Lookup<'_>) -> bool {
        let request =
            json!({"subject_access_review": lookup.access_review(user), "disable_cache": false});
        let status = call("can_i", serde_json::to_vec(&request)).unwrap_or_default();
        serde_json::from_str::<Value>(&status).is_ok_and(|status| status["allowed"] == true)
    }

    fn now(&self) -> Timestamp {
        clock::now()
    }

    fn pause(&self, length: Duration) {
        clock::sleep(length);
    }
}

/// Makes a raw host call. The SDK's typed look-ups are not used, because they cover only the kinds
/// of k8s-openapi and build whole objects.
fn call(
    operation: &str,
    payload: serde_json::Result<Vec<u8>>,
) -> wapc_guest::HandlerResult<String> {
    let reply = wapc_guest::host_call("kubewarden", "kubernetes", operation, &payload?)?;
    Ok(String::from_utf8(reply)?)
}
