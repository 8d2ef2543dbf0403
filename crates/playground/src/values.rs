//! Settings, as values for the Helm chart.

use std::error::Error;

use fleetwarden_check::Config;
use fleetwarden_rules::PolicyName;
use serde_json::{Map, Value, json};

/// YAML for `helm install --values`, without the policies that are left at their presets.
///
/// It is written anew because Helm reads YAML 1.1, where a bare `off` or `no` is a boolean.
pub fn for_chart(config: &Config) -> Result<String, Box<dyn Error>> {
    let mut policies = Map::new();
    for &name in PolicyName::ALL {
        let settings: Value = serde_json::from_str(config.settings(name).unwrap_or("{}"))?;
        if settings != json!({}) {
            policies.insert(name.to_string(), settings);
        }
    }
    Ok(serde_saphyr::to_string(&json!({"policies": policies}))?)
}
