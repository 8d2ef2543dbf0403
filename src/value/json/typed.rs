//! Reads types that derive `Deserialize`, with errors in the words of the manual: the path, what
//! was expected there, and the nearest valid spelling.

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Error, Value, error::Category};
use serde_path_to_error::Segment;

use super::{Json, strict::Strict};
use crate::value::{invalid::Invalid, text};

/// Reads a whole document.
pub fn from_str<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Invalid> {
    if let Ok(value) = serde_json::from_str(text) {
        return Ok(value);
    }
    // Keeping track of the path copies every key, so that waits until there is an error to place.
    let mut input = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut input).map_err(placed)?;
    input.end().map_err(|error| reworded(&error))?;
    Ok(value)
}

pub fn from_value<T: DeserializeOwned>(value: Value) -> Result<T, Invalid> {
    serde_path_to_error::deserialize(Strict(value)).map_err(placed)
}

/// One of an enum's `variants`, by name. kubectl and Helm read a bare `off`, `True` or `False` as
/// a boolean, so a boolean stands for the variant of such a name.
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

fn placed(error: serde_path_to_error::Error<Error>) -> Invalid {
    let segments = error.path().iter().rev();
    segments.fold(reworded(error.inner()), |error, segment| match segment {
        Segment::Seq { index } => error.within_item(*index),
        Segment::Map { key } | Segment::Enum { variant: key } => error.within(key),
        Segment::Unknown => error,
    })
}

fn reworded(error: &Error) -> Invalid {
    let place = format!(" at line {} column {}", error.line(), error.column());
    match error.classify() {
        Category::Eof if error.column() == 0 && error.line() == 1 => {
            Invalid::new("the input is empty")
        }
        Category::Eof => Invalid::new(format!("the JSON is cut short{place}")),
        Category::Syntax | Category::Io => Invalid::new(format!("the JSON is malformed{place}")),
        Category::Data => {
            let message = error.to_string();
            let message = message.strip_suffix(&place).unwrap_or(&message);
            let known = unknown_word(message)
                .or_else(|| wrong_type(message))
                .or_else(|| missing_key(message));
            known.unwrap_or_else(|| Invalid::new(message))
        }
    }
}

/// serde's ``unknown field `a`, expected one of `b`, `c` ``, and the same for a variant.
fn unknown_word(message: &str) -> Option<Invalid> {
    let (noun, rest) = (message
        .strip_prefix("unknown field `")
        .map(|rest| ("key", rest)))
    .or_else(|| Some(("value", message.strip_prefix("unknown variant `")?)))?;
    let (word, known) =
        (rest.rsplit_once("`, expected ")).or_else(|| rest.rsplit_once("`, there are no"))?;
    let known: Vec<_> = known.split('`').skip(1).step_by(2).collect();
    Some(text::unknown(noun, word, &known))
}

/// serde's `invalid type: sequence, expected u32`, and the same for a value.
fn wrong_type(message: &str) -> Option<Invalid> {
    let rest = (message.strip_prefix("invalid type: "))
        .or_else(|| message.strip_prefix("invalid value: "))?;
    let (found, expected) = rest.rsplit_once(", expected ")?;
    let expected = match expected {
        "u32" | "usize" => "an integer from 0 to 4294967295",
        "a sequence" => "a list",
        "a map" => "an object",
        "string or map" => "a string",
        _ if expected.starts_with("struct ") => "an object",
        _ => expected,
    };
    let found = match (found, found.split('`').nth(1)) {
        ("sequence", _) => "a list".into(),
        ("map", _) => "an object".into(),
        _ if found.starts_with("string ") => format!("the {}", text::shorten(found, 67)),
        (_, Some(word @ ("true" | "false"))) => word.into(),
        (_, Some(number)) => format!("the number {number}"),
        (_, None) => found.into(),
    };
    Some(Invalid::new(format!("expected {expected}, found {found}")))
}

fn missing_key(message: &str) -> Option<Invalid> {
    let key = message.strip_prefix("missing field `")?.strip_suffix('`')?;
    Some(Invalid::required(key))
}
