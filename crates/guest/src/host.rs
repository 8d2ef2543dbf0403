//! Connects a policy to Kubewarden's host.

use std::time::Duration;

use fleetwarden_rules::{Lookup, LookupError, Policy, Timestamp, World};

use crate::{clock, heap, wapc};

/// Answers one of the three operations that Kubewarden calls, and returns waPC's status.
///
/// # Safety
///
/// The lengths must be those that the host passed to `__guest_call`.
#[allow(
    unsafe_code,
    reason = "the lengths size the buffers that the host fills"
)]
pub unsafe fn serve<P: Policy>(operation_len: usize, payload_len: usize) -> u32 {
    heap::touch();
    // SAFETY: the caller's promise is the same.
    let (operation, payload) = unsafe { wapc::request(operation_len, payload_len) };
    match operation.as_slice() {
        b"validate" => {
            let response = fleetwarden_rules::validate::<P>(&payload, &Host);
            wapc::respond(Ok(response.to_json().as_bytes()))
        }
        other => serve_start_up::<P>(other, &payload),
    }
}

#[cold]
#[inline(never)]
fn serve_start_up<P: Policy>(operation: &[u8], payload: &[u8]) -> u32 {
    let answer = match operation {
        b"validate_settings" => {
            serde_json::to_vec(&fleetwarden_rules::validate_settings::<P>(payload))
                .map_err(|_| "the answer cannot be written as JSON")
        }
        b"protocol_version" => Ok(br#""v1""#.into()),
        _ => Err("the operation is not validate, validate_settings or protocol_version"),
    };
    wapc::respond(answer.as_deref().map_err(|error| *error))
}

struct Host;

impl World for Host {
    #[allow(
        unsafe_code,
        reason = "a long reply is checked with SIMD, and only once"
    )]
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        let failed = |cause: &str| LookupError::Failed(cause.into());
        let payload = serde_json::to_vec(lookup)
            .map_err(|_| failed("the look-up cannot be written as JSON"))?;
        let reply = wapc::call("kubewarden", "kubernetes", lookup.operation(), &payload)
            .map_err(|error| LookupError::from_host(&String::from_utf8_lossy(&error)))?;
        simdutf8::basic::from_utf8(&reply).map_err(|_| failed("the reply is not UTF-8"))?;
        // SAFETY: just checked.
        Ok(unsafe { String::from_utf8_unchecked(reply) })
    }

    fn now(&self) -> Timestamp {
        clock::now()
    }

    fn pause(&self, length: Duration) {
        clock::sleep(length);
    }
}
