//! Checks a name against one pattern in the usual way: the SDK's request type, and `regex`.

use kubewarden_policy_sdk::request::ValidationRequest;
use kubewarden_policy_sdk::{accept_request, reject_request};
use regex::Regex;

include!("../../entry.rs");

const PATTERN: &str = "^[a-zA-Z0-9]([-_a-zA-Z0-9]{0,61}[a-zA-Z0-9])?$";

fn validate(payload: &[u8]) -> wapc_guest::CallResult {
    let request = ValidationRequest::<serde_json::Value>::new(payload)?.request;
    let name = request.object["metadata"]["name"].as_str();
    let name = name.unwrap_or(&request.name);
    if Regex::new(PATTERN)?.is_match(name) {
        accept_request()
    } else {
        let message = format!("the name {name} must match {PATTERN}");
        reject_request(Some(message), None, None, None)
    }
}
