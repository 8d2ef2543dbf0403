//! The variables in a provider's manifests, as clusterctl fills them in.

use anyhow::{Context, Result};

/// Replaces each `${NAME}`, `${NAME:=default}`, `${NAME:-default}` and `${NAME/#prefix/other}`.
pub fn substitute(manifests: &str, values: &[(&str, &str)]) -> Result<String> {
    let mut pieces = manifests.split("${");
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (expression, rest) = piece.split_once('}').context("a `${` is not closed")?;
        let value = evaluate(expression, values);
        filled += &value.with_context(|| format!("${{{expression}}} has no value"))?;
        filled += rest;
    }
    Ok(filled)
}

fn evaluate(expression: &str, values: &[(&str, &str)]) -> Option<String> {
    let value = |name| {
        values
            .iter()
            .find(|(key, _)| *key == name)
            .map(|(_, value)| *value)
    };
    if let Some((name, default)) = expression.split_once(":=").or(expression.split_once(":-")) {
        return Some(value(name).unwrap_or(default).to_owned());
    }
    if let Some((name, change)) = expression.split_once("/#") {
        let ((prefix, other), value) = (change.split_once('/')?, value(name).unwrap_or_default());
        let changed = value
            .strip_prefix(prefix)
            .map(|rest| format!("{other}{rest}"));
        return Some(changed.unwrap_or_else(|| value.to_owned()));
    }
    value(expression).map(str::to_owned)
}
