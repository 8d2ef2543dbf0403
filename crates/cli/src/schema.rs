//! `fleetwarden schema`: JSON Schemas, for editors and validators.

use fleetwarden_check::{CHART_ONLY_KEYS, Config, RunStatus};
use fleetwarden_rules::PolicyName;
use serde_json::{Map, Value, json};

use crate::{console, input};

/// Prints the JSON Schema of the config file, or of one policy's settings
#[derive(clap::Args)]
pub struct Args {
    /// The policy whose settings to describe
    #[arg(value_parser = input::policy_name())]
    policy: Option<PolicyName>,
}

pub fn run(args: &Args) -> anyhow::Result<RunStatus> {
    let schema = args.policy.map_or_else(config, PolicyName::settings_schema);
    console::print(&format!("{schema:#}\n"))?;
    Ok(RunStatus::Passed)
}

fn config() -> Value {
    let policies = PolicyName::ALL.iter().map(|policy| {
        let mut schema = policy.settings_schema();
        if let Value::Object(keywords) = &mut schema {
            keywords.remove("$schema");
            keywords.insert("type".to_owned(), json!(["object", "null"]));
        }
        (policy.to_string(), schema)
    });
    let exempt = PolicyName::shared_exempt_schema();
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "fleetwarden config",
        "type": "object",
        "additionalProperties": false,
        "properties": {
            "$schema": {"type": "string"},
            "exempt": exempt,
            "disabled": {"description": "The policies to leave out.", "type": "array", "items": {"enum": PolicyName::ALL}},
            "excludedNamespaces": {"description": "Namespaces that no policy but deletion-protection checks. A name may end in `*`.", "type": ["array", "null"], "items": {"type": "string"}},
            "policies": {
                "description": "Each policy's settings. A policy that is not named has its presets.",
                "type": ["object", "null"],
                "additionalProperties": false,
                "properties": policies.chain([Config::installer_schema()]).collect::<Map<_, _>>(),
            },
        },
    });
    for (key, property) in Config::reading_schemas() {
        schema["properties"][key] = property;
    }
    for key in CHART_ONLY_KEYS {
        schema["properties"][key] =
            json!({"description": "A value of the chart, which the command passes over."});
    }
    schema
}
