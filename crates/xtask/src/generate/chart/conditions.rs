//! conditions.yaml: each policy's match conditions.

use fleetwarden_rules::{Cel, PolicyName};
use serde_json::{Value, json};

use crate::generate::yaml;

/// By policy: `presets`, the condition for its own rules; `ownKinds`, which the chart gives to
/// the UPDATEs of a kind that settings add; and `canRefuse`, which is for every kind.
pub fn all() -> Value {
    let block = |condition: Cel| format!("{condition}\n");
    let webhooks = PolicyName::ALL.iter().filter(|policy| !policy.is_raw());
    Value::from_iter(webhooks.map(|policy| {
        let registration = policy.registration();
        let conditions = json!({
            "presets": block(registration.match_condition()),
            "ownKinds": registration.own_kinds.map(block),
            "canRefuse": registration.can_refuse.map(block),
        });
        (policy.as_str(), yaml::without_nulls(conditions))
    }))
}
