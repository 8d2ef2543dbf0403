//! The chart's CEL: each policy's match conditions, and what the API server refuses by itself.

use fleetwarden_rules::{Cel, Guard, PolicyName};
use serde_json::{Value, json};

use crate::generate::yaml;

/// By policy: `presets`, the condition for its own rules; `ownKinds`, which the chart gives to
/// the UPDATEs of a kind that settings add; `withSetting`, which it adds for an entry of a
/// setting; and `canRefuse` and `isUnheard`, which are for every kind.
pub fn all() -> Value {
    let block = |condition: Cel| format!("{condition}\n");
    let webhooks = PolicyName::ALL.iter().filter(|policy| !policy.is_raw());
    Value::from_iter(webhooks.map(|policy| {
        let registration = policy.registration();
        let with_setting = registration.with_setting.iter().map(|(setting, entries)| {
            let entries = entries
                .iter()
                .map(|(key, condition)| (*key, block(condition.clone())));
            (*setting, Value::from_iter(entries))
        });
        let conditions = json!({
            "withSetting": (with_setting.len() > 0).then(|| Value::from_iter(with_setting)),
            "presets": block(registration.match_condition()),
            "ownKinds": registration.own_kinds.map(block),
            "isUnheard": registration.is_unheard.map(block),
            "canRefuse": registration.can_refuse.map(block),
        });
        (policy.as_str(), yaml::without_nulls(conditions))
    }))
}

/// By policy, the part of a ValidatingAdmissionPolicy's spec that needs none of the chart's values.
pub fn guards() -> Value {
    let guards = PolicyName::ALL.iter().filter_map(|policy| {
        let Guard { variables, allows, message, .. } = policy.registration().guard?;
        let variables = (variables.into_iter())
            .map(|(name, expression)| json!({"name": name, "expression": expression + "\n"}));
        let validation =
            json!({"expression": allows + "\n", "messageExpression": message, "reason": "Forbidden"});
        let spec = json!({"variables": Vec::from_iter(variables), "validations": [validation]});
        Some((policy.as_str(), spec))
    });
    Value::from_iter(guards)
}
