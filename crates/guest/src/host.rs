//! Connects a policy to Kubewarden's host.

use std::time::Duration;

use fleetwarden_rules::{Lookup, LookupError, Policy, Timestamp, World};
use kubewarden_policy_sdk::{
    protocol_version_guest,
    wapc_guest::{self, register_function},
};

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
        call(lookup).map_err(|error| LookupError::from_host(&error.to_string()))
    }

    fn now(&self) -> Timestamp {
        clock::now()
    }

    fn pause(&self, length: Duration) {
        clock::sleep(length);
    }
}

/// The SDK's typed look-ups cover only the kinds of k8s-openapi, and build whole objects.
fn call(lookup: &Lookup<'_>) -> wapc_guest::HandlerResult<String> {
    let payload = serde_json::to_vec(lookup)?;
    let reply = wapc_guest::host_call("kubewarden", "kubernetes", lookup.operation(), &payload)?;
    Ok(String::from_utf8(reply)?)
}
