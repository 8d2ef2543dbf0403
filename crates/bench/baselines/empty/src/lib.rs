//! Accepts every request without reading it: the cost of an instance and of waPC.

include!("../../entry.rs");

fn validate(_: &[u8]) -> wapc_guest::CallResult {
    Ok(br#"{"accepted":true}"#.to_vec())
}
