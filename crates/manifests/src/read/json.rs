//! Reads a stream of JSON values. serde_json checks the syntax; the walk here adds positions.

use serde_json::value::RawValue;

use super::builder::{Builder, Collection};
use super::{Dialect, Document, ErrorAt, scalar};

pub(super) fn read(text: &str, start: usize, dialect: Dialect) -> Result<Vec<Document>, ErrorAt> {
    let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let mut builder = Builder::new(dialect);
    values
        .map(|value| {
            let value = value
                .map_err(|error| syntax_error(text, start, &error))?
                .get();
            let offset = value.as_ptr().addr() - text.as_ptr().addr();
            walk(value, start + offset, dialect, &mut builder)
        })
        .collect()
}

/// An error's message without its position, and without a value of the wrong type: that may be a
/// Secret's.
pub fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    let message = message.strip_suffix(&position).unwrap_or(&message);
    match message.rsplit_once(", expected ") {
        Some((found, expected)) if found.starts_with("invalid type: ") => {
            let found = found.split(['"', '`']).next().unwrap_or_default();
            format!("{}, expected {expected}", found.trim_end())
        }
        _ => message.to_owned(),
    }
}

fn syntax_error(text: &str, start: usize, error: &serde_json::Error) -> ErrorAt {
    let lines = text.split_inclusive('\n');
    let before: usize = (lines.take(error.line().saturating_sub(1)).map(str::len)).sum();
    let at = text.floor_char_boundary(before + error.column().saturating_sub(1));
    ErrorAt::new(start + at, format!("invalid JSON: {}", cause(error)))
}

/// Walks one value whose syntax is known to be right.
fn walk(
    json: &str,
    start: usize,
    dialect: Dialect,
    builder: &mut Builder,
) -> Result<Document, ErrorAt> {
    let mut offset = 0;
    while let Some(&byte) = json.as_bytes().get(offset) {
        let at = start + offset;
        builder.check_size(at)?;
        let rest = || json.get(offset..).unwrap_or_default();
        let mut length = 1;
        match byte {
            b' ' | b'\t' | b'\n' | b',' | b':' => {}
            b'{' => builder.open(Collection::Mapping, at)?,
            b'[' => builder.open(Collection::List, at)?,
            b'}' | b']' => drop(builder.close()?),
            b'"' => {
                let string = leading_string(rest());
                length = string.len().max(1);
                add_string(builder, string, at)?;
            }
            _ => {
                let mut words = rest().split([' ', '\t', '\n', ',', '}', ']']);
                let word = words.next().unwrap_or_default();
                length = word.len().max(1);
                match scalar::plain(word, dialect) {
                    Some(json) => builder.scalar(&json, at..at + length),
                    None => return Err(ErrorAt::new(at, "this number is out of range")),
                }
            }
        }
        offset += length;
    }
    Ok(builder.finish())
}

fn leading_string(json: &str) -> &str {
    let mut escaped = true;
    let end = json.bytes().position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    });
    end.and_then(|end| json.get(..=end)).unwrap_or(json)
}

fn add_string(builder: &mut Builder, json: &str, at: usize) -> Result<(), ErrorAt> {
    let span = at..at + json.len();
    // Each string gets one spelling, so that equal keys compare equal.
    let respelled;
    let json = if json.contains('\\') {
        let text: String = serde_json::from_str(json)
            .map_err(|error| ErrorAt::new(at, format!("invalid JSON: {}", cause(&error))))?;
        respelled = scalar::quote(&text);
        &respelled
    } else {
        json
    };
    if builder.expects_key() {
        builder.key(json, false, span);
    } else {
        builder.scalar(json, span);
    }
    Ok(())
}
