//! The chart's CEL: each policy's match conditions, and what the API server refuses by itself.

use std::collections::BTreeMap;

use fleetwarden_rules::{Cel, Guard, PolicyName, Registration};
use serde_json::{Value, json};

/// The match conditions of each policy. `presets` is the condition for its built-in rules. The
/// chart adds each of the `widenings` to that if the settings have one of its `paths`. The
/// `filters` apply to every kind. `optionalKinds` has the condition for each entry of that list in
/// catalog.json.
pub fn all() -> Value {
    let webhooks = PolicyName::ALL.iter().filter(|policy| !policy.is_raw());
    Value::from_iter(webhooks.map(|policy| {
        let registration = policy.registration();
        let filters = registration.filters.iter().map(|filter| {
            json!({"name": filter.name, "unless": filter.unless, "expression": block(&filter.condition)})
        });
        let optional = (registration.optional_kinds.iter()).map(|kinds| block(&kinds.condition));
        let conditions = json!({
            "optionalKinds": Vec::from_iter(optional),
            "presets": block(&registration.match_condition()),
            "filters": Vec::from_iter(filters),
            "widenings": widenings(registration),
        });
        (policy.as_str(), conditions)
    }))
}

/// The widenings of one policy. Settings paths that need the same condition share an entry.
fn widenings(registration: Registration) -> Vec<Value> {
    let mut paths = BTreeMap::<_, Vec<_>>::new();
    for (path, condition) in registration.widenings() {
        paths.entry(block(&condition)).or_default().push(path);
    }
    let entry = |(expression, paths)| json!({"paths": paths, "expression": expression});
    paths.into_iter().map(entry).collect()
}

/// Ends the condition with a line break, so that YAML prints it as a block.
fn block(condition: &Cel) -> String {
    format!("{condition}\n")
}

/// For each policy with a guard, the part of its ValidatingAdmissionPolicy's spec that needs none
/// of the chart's values.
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
