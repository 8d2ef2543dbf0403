//! Settings, as values for the Helm chart.

use std::error::Error;

use fleetwarden_check::Config;
use serde_json::{Value, json};

/// YAML for `helm install --values`, without the policies that are left at their presets.
///
/// The YAML is serialised again because Helm reads YAML 1.1, where a bare `off` or `no` is a
/// boolean.
pub fn for_chart(config: &Config) -> Result<String, Box<dyn Error>> {
    let mut values = config.written().as_object().cloned().unwrap_or_default();
    let mut policies = values
        .get("policies")
        .and_then(Value::as_object)
        .cloned()
        .unwrap_or_default();
    policies.retain(|_, settings| !settings.is_null() && *settings != json!({}));
    values.insert("policies".into(), policies.into());
    Ok(serde_saphyr::to_string(&values)?)
}
