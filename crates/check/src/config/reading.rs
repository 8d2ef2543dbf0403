//! The keys of the config file that say how a repository is read. The chart ignores them.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Config;
use super::address::AddressPrefix;

/// How the command reads the files that it checks.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct ReadingKeys {
    /// Whether to render the targets.
    pub render: Option<bool>,
    /// The names and paths to leave out of folders.
    pub exclude: Option<Vec<ExcludePattern>>,
    /// The values files for local charts, as paths from the config file's folder.
    pub values: Option<Vec<String>>,
    /// The values of placeholders.
    pub vars: Option<BTreeMap<VarName, VarValue>>,
    /// The addresses from which remote charts and bases may be downloaded.
    pub fetch: Option<Vec<AddressPrefix>>,
}

/// A glob for the files and folders to leave out.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct ExcludePattern(pub glob::Pattern);

impl TryFrom<String> for ExcludePattern {
    type Error = String;

    /// Also reads a folder as a shell completes it: `./templates/`.
    fn try_from(text: String) -> Result<Self, String> {
        let pattern = glob::Pattern::new(text.trim_start_matches("./").trim_end_matches('/'));
        (pattern.map(Self)).map_err(|error| format!("`{text}` is no glob: {}", error.msg))
    }
}

/// The name of a placeholder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct VarName(pub String);

impl TryFrom<String> for VarName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        match !name.is_empty() && name.chars().all(is_allowed) {
            true => Ok(Self(name)),
            false => Err(format!(
                "`{name}` is no placeholder's name, which has only letters, digits and `_`"
            )),
        }
    }
}

/// The value of a placeholder.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub struct VarValue(pub String);

impl TryFrom<Value> for VarValue {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::String(text) => Ok(Self(text)),
            Value::Number(number) if !number.is_f64() => Ok(Self(number.to_string())),
            // YAML reads the version 1.30 as 1.3, and the country `no` as false.
            _ => Err("a placeholder's value is a string or a whole number; put it in quotes"),
        }
    }
}

impl Config {
    /// The JSON Schema of each key of [`ReadingKeys`].
    pub fn reading_schemas() -> Map<String, Value> {
        let list = |description: &str| json!({"description": description, "type": ["array", "null"], "items": {"type": "string"}});
        let schemas = [
            (
                "render",
                json!({"description": "Whether the command renders the repository, as with --render.", "type": ["boolean", "null"]}),
            ),
            (
                "exclude",
                list("The names and paths that the command leaves out, as with --exclude."),
            ),
            (
                "values",
                list(
                    "The values files for local charts, as with --values. Paths start at this file's folder.",
                ),
            ),
            (
                "vars",
                json!({"description": "The values of placeholders, as with --var.", "type": ["object", "null"], "additionalProperties": {"type": ["string", "integer"]}}),
            ),
            (
                "fetch",
                list("The URL prefixes from which the command may download charts and bases."),
            ),
        ];
        (schemas
            .into_iter()
            .map(|(key, schema)| (key.to_owned(), schema)))
        .collect()
    }
}
