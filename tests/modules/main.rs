//! What must hold for every built module, whatever its rules. Run `make build` first.

#![cfg(test)]

mod bad_input;
mod contract;
mod demo;
mod host;
mod large_input;
mod look_ups;
mod native;
mod slips;

use std::sync::LazyLock;

use fleetwarden_check::{Call, Case};
use fleetwarden_host::{GuestOperation, Module};
use fleetwarden_rules::{Response, World};
use fleetwarden_tests::BuiltPolicy;

/// The fuel limit that stands in for policy-server's time limit, which is at least a second. In
/// `make bench` a core burns about five billion units in that time.
const MAX_FUEL: u64 = 2_000_000_000;
const MAX_MEMORY: usize = 64 << 20;

static POLICIES: LazyLock<Vec<BuiltPolicy>> = LazyLock::new(|| BuiltPolicy::all().unwrap());

fn policy(name: &str) -> &'static BuiltPolicy {
    POLICIES
        .iter()
        .find(|policy| policy.name.as_str() == name)
        .unwrap()
}

/// The module's answer to these exact bytes, which must keep to every limit.
#[track_caller]
fn validate(module: &Module, payload: &[u8], world: &dyn World) -> Response {
    let context = format!(
        "{:?} on {:.300}",
        module
            .metadata()
            .annotations
            .get("io.kubewarden.policy.title"),
        String::from_utf8_lossy(payload)
    );
    let call = module.call(GuestOperation::Validate, payload, world);
    let call = call.unwrap_or_else(|failure| panic!("{failure}: {context}"));
    assert!(
        call.fuel.unwrap() < MAX_FUEL,
        "{:?} fuel: {context}",
        call.fuel
    );
    assert!(
        call.peak_memory <= MAX_MEMORY,
        "{} bytes: {context}",
        call.peak_memory
    );

    let response: Response = serde_json::from_slice(&call.output).unwrap();
    let lengths = response.warnings.iter().map(String::len);
    assert!(
        lengths.clone().all(|length| length <= 256),
        "a long warning: {context}"
    );
    assert!(
        lengths.sum::<usize>() <= 4096,
        "too many warnings: {context}"
    );
    let mut messages = response
        .message
        .iter()
        .chain(response.audit_annotations.values());
    assert!(
        messages.all(|text| text.len() <= 16 << 10),
        "a long message: {context}"
    );
    response
}

/// Calls `visit` with each request of a case. Whether the case passes is tested elsewhere.
fn each_request(case: &Case, mut visit: impl FnMut(Call<'_>)) {
    case.run_against(&mut |call| {
        visit(call);
        Ok(Response::default())
    });
}
