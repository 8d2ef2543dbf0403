//! Writes a JSON string, a run of plain text at a time.

use super::scan;
use crate::text;

/// Adds `lead` as it is, and then `value` in quotes.
#[inline(never)]
pub fn write_string(out: &mut String, lead: &str, value: &str) {
    if !text::is_printable_ascii(value) {
        return write_any_string(out, lead, value);
    }
    text::append(out, &[lead, "\""]);
    // `rest` starts with a character that is escaped already, but for the first time.
    let (mut rest, mut escaped) = (value, 0);
    loop {
        let length = scan::plain_length(rest.as_bytes().get(escaped..).unwrap_or_default());
        let Some((plain, after)) = rest.split_at_checked(escaped + length) else {
            return;
        };
        text::append(out, &[plain, if after.is_empty() { "\"" } else { "\\" }]);
        if after.is_empty() {
            return;
        }
        (rest, escaped) = (after, 1);
    }
}

#[inline(never)]
fn write_any_string(out: &mut String, lead: &str, value: &str) {
    text::append(
        out,
        &[lead, &serde_json::to_string(value).unwrap_or_default()],
    );
}
