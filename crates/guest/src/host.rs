//! Connects a policy to Kubewarden's host.

use fleetwarden_rules::{Lookup, LookupError, Policy, Timestamp, World};
use serde::Serialize;
use wapc_guest::{CallResult, host_call, register_function};

/// Registers the three operations that Kubewarden calls.
pub fn register<P: Policy>() {
    register_function("validate", |payload| {
        reply(&fleetwarden_rules::validate::<P>(payload, &Host))
    });
    register_function("validate_settings", |payload| {
        reply(&fleetwarden_rules::validate_settings::<P>(payload))
    });
    register_function("protocol_version", |_| reply(&"v1"));
}

fn reply(answer: &impl Serialize) -> CallResult {
    serde_json::to_vec(answer).map_err(|_| "the answer cannot be written as JSON".into())
}

struct Host;

impl World for Host {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        let answer = reply(lookup)
            .and_then(|payload| host_call("kubewarden", "kubernetes", lookup.operation(), &payload))
            .map_err(|error| LookupError::from_host(&error.to_string()))?;
        String::from_utf8(answer).map_err(|_| LookupError::Failed("the reply is not UTF-8".into()))
    }

    #[allow(unsafe_code, reason = "the clock is a WASI import")]
    fn now(&self) -> Timestamp {
        // No Kubewarden capability gives the time, but the host always links WASI preview 1.
        #[link(wasm_import_module = "wasi_snapshot_preview1")]
        unsafe extern "C" {
            fn clock_time_get(clock: u32, precision: u64, nanoseconds: *mut u64) -> u32;
        }
        const REALTIME: u32 = 0;
        const SECOND: u64 = 1_000_000_000;

        let mut nanoseconds = 0;
        // SAFETY: the host writes one u64, to a place that is valid and aligned for it. It
        // fails only for an unknown clock or a bad pointer.
        unsafe { clock_time_get(REALTIME, SECOND, &raw mut nanoseconds) };
        Timestamp::from_unix((nanoseconds / SECOND).cast_signed())
    }
}
