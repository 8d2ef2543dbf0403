//! What an unquoted YAML scalar means.

use std::borrow::Cow;

/// Whose reading of YAML applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// The dialect of manifests: `yes` and `off` are booleans, and the last of a repeated key wins,
    /// also when a `<<` repeats it.
    Kubectl,
    /// The dialect of the config file, which is also given to Helm. It is like `Strict`, but `<<`
    /// merges as it does for Helm and kubectl.
    Config,
    /// The dialect of fleetwarden's other files: `off` is a string, a repeated key is a mistake,
    /// and a mapping's own key beats a merged one.
    Strict,
}

/// The JSON of an unquoted scalar, unless it is a string.
pub(super) fn plain(text: &str, dialect: Dialect) -> Option<Cow<'static, str>> {
    let kubectl = dialect == Dialect::Kubectl;
    Some(Cow::Borrowed(match text {
        "" | "~" | "null" | "Null" | "NULL" => "null",
        "true" | "True" | "TRUE" => "true",
        "false" | "False" | "FALSE" => "false",
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" if kubectl => "true",
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" if kubectl => "false",
        _ => return number(text).map(Cow::Owned),
    }))
}

/// A number as Go reads it and writes it again: `010` is 8, and `3.0` is 3.
pub(super) fn number(text: &str) -> Option<String> {
    if !text.starts_with(|character: char| {
        character.is_ascii_digit() || matches!(character, '+' | '-' | '.')
    }) {
        return None;
    }
    let text = text.replace('_', "");
    integer(&text).or_else(|| float(&text))
}

fn integer(text: &str) -> Option<String> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (16, digits),
        Some(("0o" | "0O", digits)) => (8, digits),
        Some(("0b" | "0B", digits)) => (2, digits),
        _ if unsigned.starts_with('0') => (8, unsigned),
        _ => (10, unsigned),
    };
    if digits.starts_with('+') {
        return None;
    }
    let size = i128::from(u64::from_str_radix(digits, radix).ok()?);
    Some(if text.starts_with('-') { -size } else { size }.to_string())
}

fn float(text: &str) -> Option<String> {
    let value = text.parse::<f64>().ok().filter(|value| value.is_finite())?;
    Some(
        if value.abs() < 1e21 && (value.abs() >= 1e-6 || value == 0.0) {
            value.to_string()
        } else {
            format!("{value:e}")
        },
    )
}

/// A text as a JSON string.
pub(super) fn quote(text: &str) -> String {
    // The fold has no early exit, so that the compiler can test many bytes at a time.
    let needs_escape = |byte: u8| byte < b' ' || byte == b'"' || byte == b'\\';
    if !text
        .bytes()
        .fold(false, |any, byte| any | needs_escape(byte))
    {
        return ["\"", text, "\""].concat();
    }
    // Writing a string to memory cannot fail.
    serde_json::to_string(text).unwrap_or_default()
}
