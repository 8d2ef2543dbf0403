//! JSON of which parts are unknown: a cluster's spec, an object's status, the environment.

use serde_json::{Map, Value};

/// A string with this in it stands for an unknown value. As a key, it marks an object that may have
/// other keys than those that it shows, except the ones that its value lists.
const UNKNOWN: &str = "«unknown»";

/// The reason why a value is unknown stands between [`UNKNOWN`] and this.
const END_OF_REASON: &str = "«end»";

pub fn unknown() -> Value {
    UNKNOWN.into()
}

/// An unknown value that says why it is unknown, in words that follow "this expression".
pub fn unknown_because(why: &str) -> Value {
    format!("{UNKNOWN}{why}{END_OF_REASON}").into()
}

/// The unknown value at a path that the config does not show.
pub fn unknown_at(path: &str) -> Value {
    unknown_because(&format!("needs {path}, which the config does not show"))
}

/// Gives an unknown value the path as its reason, unless it has one. Other values stay as they are.
pub fn or_unknown_at(value: Value, path: &str) -> Value {
    if is_unknown(&value) && reason(&value).is_none() {
        return unknown_at(path);
    }
    value
}

/// Why a value is unknown, in words that follow "this expression".
pub fn why_unknown(value: &Value) -> String {
    let why = reason(value).unwrap_or("depends on what the config does not show");
    why.to_owned()
}

fn reason(value: &Value) -> Option<&str> {
    let (_, rest) = value.as_str()?.rsplit_once(UNKNOWN)?;
    Some(rest.split_once(END_OF_REASON)?.0)
}

pub fn is_unknown(value: &Value) -> bool {
    value.as_str().is_some_and(|text| text.contains(UNKNOWN))
}

/// Marks an object as possibly having any further key, except those in `absent`.
pub fn with_unknown_keys(mut object: Value, absent: &[&str]) -> Value {
    if let Value::Object(fields) = &mut object {
        fields.insert(UNKNOWN.to_owned(), absent.into());
    }
    object
}

/// Whether an expression could reach an unknown part of a value. `asks` tells which keys the
/// expression names.
pub fn has_unknown(value: &Value, asks: &dyn Fn(&str) -> bool) -> bool {
    match value {
        Value::Array(items) => items.iter().any(|item| has_unknown(item, asks)),
        Value::Object(fields) => fields.iter().any(|(key, value)| match is_unknown(value) {
            true => asks(key),
            false => key == UNKNOWN || has_unknown(value, asks),
        }),
        scalar => is_unknown(scalar),
    }
}

/// A copy of a value without its unknown fields.
pub fn known(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(known).collect(),
        Value::Object(fields) => {
            let fields =
                (fields.iter()).filter(|(key, field)| *key != UNKNOWN && !is_unknown(field));
            Value::Object(Map::from_iter(
                fields.map(|(key, field)| (key.clone(), known(field))),
            ))
        }
        scalar => scalar.clone(),
    }
}

/// What is at the end of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lookup<'v> {
    /// A value exists, though it may be unknown.
    Value(&'v Value),
    Nothing,
    /// It is unknown whether a value exists.
    Unknown,
}

impl Lookup<'_> {
    /// The value, which may be unknown, or `None` if the path leads nowhere.
    pub fn value(self) -> Option<Value> {
        match self {
            Self::Value(value) => Some(value.clone()),
            Self::Nothing => None,
            Self::Unknown => Some(unknown()),
        }
    }
}

/// Follows keys, and positions in lists.
pub fn follow<'v>(mut value: &'v Value, path: &[impl AsRef<str>]) -> Lookup<'v> {
    for step in path.iter().map(AsRef::as_ref) {
        let next = match value {
            Value::Array(items) => step.parse().ok().and_then(|index: usize| items.get(index)),
            _ => value.get(step),
        };
        let absent = value.get(UNKNOWN).and_then(Value::as_array);
        let is_open = absent.is_some_and(|absent| !absent.iter().any(|key| key == step));
        value = match next {
            Some(next) => next,
            None if is_open || is_unknown(value) => return Lookup::Unknown,
            None => return Lookup::Nothing,
        };
    }
    Lookup::Value(value)
}

/// The value at a JSONPath, or `None` if a key is missing. A blank string becomes null.
pub fn field(root: &Value, path: &str) -> Option<Value> {
    let value = or_unknown_at(json_path(root, path).value()?, path.trim());
    let is_blank = value.as_str().is_some_and(|text| text.trim().is_empty());
    Some(if is_blank { Value::Null } else { value })
}

/// Keys, positions and a filter on one key are followed. What any other form gives is unknown.
fn json_path<'v>(root: &'v Value, path: &str) -> Lookup<'v> {
    let path = path.trim().trim_matches(['{', '}']).trim_start_matches('$');
    let (plain, filtered) = match path.split_once("[?(@.") {
        Some((plain, filtered)) => (plain, Some(filtered)),
        None => (path, None),
    };
    if plain.contains("..") || plain.contains(['*', ':', '\'', '"', '\\', '(', ',']) {
        return Lookup::Unknown;
    }
    let steps = Vec::from_iter(plain.split(['.', '[', ']']).filter(|step| !step.is_empty()));
    let found = follow(root, &steps);
    let (Some(filtered), Lookup::Value(list)) = (filtered, found) else {
        return found;
    };
    let filter = (filtered.split_once(")]"))
        .and_then(|(test, rest)| Some((test.split_once("==")?, rest, list.as_array()?)));
    let Some(((key, wanted), rest, items)) = filter else {
        return Lookup::Unknown;
    };
    let wanted = wanted.trim().trim_matches(['"', '\'']);
    let is_wanted = |item: &&Value| item.get(key.trim()).is_some_and(|actual| actual == wanted);
    (items.iter().find(is_wanted)).map_or(Lookup::Value(&Value::Null), |item| json_path(item, rest))
}
