//! Makes the host calls that its settings list, and skims each reply with serde, keeping nothing.

use serde::Deserialize;
use serde::de::IgnoredAny;

include!("../../entry.rs");

#[derive(Deserialize)]
struct Input {
    /// Each call's operation and payload.
    settings: Vec<(String, String)>,
}

fn validate(payload: &[u8]) -> wapc_guest::CallResult {
    for (operation, payload) in serde_json::from_slice::<Input>(payload)?.settings {
        let reply =
            wapc_guest::host_call("kubewarden", "kubernetes", &operation, payload.as_bytes())?;
        serde_json::from_slice::<IgnoredAny>(&reply)?;
    }
    Ok(br#"{"accepted":true}"#.to_vec())
}
