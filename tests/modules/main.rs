//! What must hold for every built module, whatever its rules. Run `make build` first.

#![cfg(test)]

mod bad_input;
mod contract;
mod demo;
mod host;

use std::sync::LazyLock;

use fleetwarden_host::Operation;
use fleetwarden_rules::{Response, World};
use fleetwarden_tests::Policy;

static POLICIES: LazyLock<Vec<Policy>> = LazyLock::new(|| Policy::all().unwrap());

/// The module's answer to these exact bytes.
fn validate(policy: &Policy, payload: &[u8], world: &dyn World) -> Response {
    let call = policy
        .module()
        .unwrap()
        .call(Operation::Validate, payload, world);
    let call = call.unwrap_or_else(|failure| {
        panic!(
            "{}: {failure}, on {:.300}",
            policy.name,
            String::from_utf8_lossy(payload)
        )
    });
    serde_json::from_slice(&call.output).unwrap()
}
