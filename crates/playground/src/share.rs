//! What a share link may hold.

use fleetwarden_check::Config;
use fleetwarden_manifests::{ReadError, without_secrets};
use serde_json::{Value, json};

pub fn fields(input: &str, settings: &str) -> Value {
    let shared = || -> Result<Value, ReadError> {
        let input = without_secrets(input)?;
        // A manifest may have been dropped on the wrong pane.
        let stray = Config::read(settings.as_bytes()).is_err();
        let stray = stray.then(|| without_secrets(settings)).transpose()?;
        Ok(json!({
            "input": input.text,
            "settings": stray.as_ref().map_or(settings, |it| &it.text),
            "leftOut": input.left_out || stray.as_ref().is_some_and(|it| it.left_out),
        }))
    };
    shared().unwrap_or_else(|error| json!({"failure": error.to_string()}))
}
