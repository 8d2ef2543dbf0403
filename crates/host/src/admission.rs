//! The typed operations: what policy-server makes of a request before a module sees it.

use fleetwarden_rules::{Response, SettingsResponse, World};
use serde_json::{Value, json};

use crate::{CallError, GuestOperation, Module};

/// The keys of an AdmissionRequest that Kubewarden passes on, unless they are null.
const REQUEST_KEYS: [&str; 15] = [
    "uid",
    "kind",
    "resource",
    "subResource",
    "requestKind",
    "requestResource",
    "requestSubResource",
    "name",
    "namespace",
    "operation",
    "userInfo",
    "object",
    "oldObject",
    "dryRun",
    "options",
];

impl Module {
    /// The bytes that Kubewarden sends for a request and settings, both given as JSON. Keys are
    /// sorted, and a Kubernetes request loses those that are null or unknown.
    pub fn payload(&self, request: &str, settings: &str) -> Result<Vec<u8>, CallError> {
        let mut request: Value = serde_json::from_str(request)?;
        let settings: Value = serde_json::from_str(settings)?;
        if let (false, Value::Object(fields)) = (self.metadata().is_raw(), &mut request) {
            fields.retain(|key, value| !value.is_null() && REQUEST_KEYS.contains(&key.as_str()));
        }
        Ok(serde_json::to_vec(
            &json!({"request": request, "settings": settings}),
        )?)
    }

    /// Judges the `request` of an AdmissionReview, or a raw policy's request.
    pub fn validate(
        &self,
        request: &str,
        settings: &str,
        world: &dyn World,
    ) -> Result<Response, CallError> {
        let call = self.call(
            GuestOperation::Validate,
            &self.payload(request, settings)?,
            world,
        )?;
        Ok(serde_json::from_slice(&call.output)?)
    }

    /// Checks settings, as policy-server does when it starts.
    pub fn validate_settings(
        &self,
        settings: &str,
        world: &dyn World,
    ) -> Result<SettingsResponse, CallError> {
        let call = self.call(GuestOperation::ValidateSettings, settings.as_bytes(), world)?;
        Ok(serde_json::from_slice(&call.output)?)
    }
}

/// The rejection that policy-server sends in place of an answer.
impl From<CallError> for Response {
    fn from(failure: CallError) -> Self {
        let mut response = Self::default();
        response.message = Some(failure.to_string());
        response.code = Some(500);
        response
    }
}
