//! Reads types that derive `Deserialize`, with errors in the words of the manual: the path, what
//! was expected there, and the nearest valid spelling.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::error::Category;
use serde_path_to_error::{Path, Segment};

use super::strict::Strict;
use super::{Json, Type};
use crate::value::invalid::Invalid;
use crate::value::text;

/// Reads a whole document into a type that is made of objects, and of [`Json`] that stays text.
pub fn from_str<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Invalid> {
    serde_json::from_str(text).map_err(|error| {
        let place = format!("at line {} column {}", error.line(), error.column());
        match error.classify() {
            Category::Eof if text.is_empty() => Invalid::new("the input is empty"),
            Category::Eof => Invalid::new(format!("the JSON is cut short {place}")),
            Category::Syntax | Category::Io => {
                Invalid::new(format!("the JSON is malformed {place}"))
            }
            Category::Data => {
                not_an_object::<T>(text).unwrap_or_else(|| Invalid::new(error.to_string()))
            }
        }
    })
}

/// Finds the value that made deserialization fail, and describes it if it is not an object.
fn not_an_object<'a, T: Deserialize<'a>>(text: &'a str) -> Option<Invalid> {
    // Tracking the path copies every key, so it is done only after an error.
    let mut input = serde_json::Deserializer::from_str(text);
    let error = serde_path_to_error::deserialize::<_, T>(&mut input).err()?;
    let whole = Json::deserialize(&mut serde_json::Deserializer::from_str(text)).ok()?;
    let found = error
        .path()
        .iter()
        .try_fold(whole, |value, segment| match segment {
            Segment::Seq { index } => value.items().ok()?.nth(*index),
            Segment::Map { key } => value.get(key).ok(),
            Segment::Enum { .. } | Segment::Unknown => None,
        })?;
    (found.type_of() != Type::Object).then(|| with_path(found.mismatch("an object"), error.path()))
}

/// Reads settings, or a part of them.
pub fn from_value<T: DeserializeOwned>(value: Value) -> Result<T, Invalid> {
    serde_path_to_error::deserialize(Strict(value))
        .map_err(|error| with_path(error.inner().clone(), error.path()))
}

/// Picks one of an enum's `variants` by name. kubectl and Helm read a bare `off`, `True` or `False`
/// as a boolean, so a boolean stands for the variant of such a name.
pub fn variant<T: Copy>(value: &Value, variants: &[(&str, T)]) -> Result<T, Invalid> {
    let spellings: &[&str] = match value {
        Value::Bool(true) => &["True"],
        Value::Bool(false) => &["False", "off"],
        Value::String(word) => &[word],
        _ => &[],
    };
    if let Some((_, variant)) = variants.iter().find(|(name, _)| spellings.contains(name)) {
        return Ok(*variant);
    }
    let names: Vec<_> = variants.iter().map(|(name, _)| *name).collect();
    Err(match value {
        Value::String(word) => text::unknown("value", word, &names),
        other => Json::parse(&serde_json::to_string(other).unwrap_or_default())?
            .mismatch(&format!("one of {}", names.join(", "))),
    })
}

fn with_path(error: Invalid, path: &Path) -> Invalid {
    path.iter()
        .rev()
        .fold(error, |error, segment| match segment {
            Segment::Seq { index } => error.within_item(*index),
            Segment::Map { key } | Segment::Enum { variant: key } => error.within(key),
            Segment::Unknown => error,
        })
}
