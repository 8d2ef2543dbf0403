//! A label selector, as `kubectl --selector` takes it.

use fleetwarden_rules::LabelSelector;
use serde_json::{Value, json};

/// Reads terms such as `zone=a`, `zone!=a`, `zone in (a,b)`, `zone notin (a)`, `zone` and `!zone`,
/// with commas between them.
pub fn parse_selector(text: &str) -> Result<LabelSelector, String> {
    let mut is_inside = false;
    let terms = text.split(|character| {
        is_inside = (is_inside || character == '(') && character != ')';
        character == ',' && !is_inside
    });
    let expressions = terms.map(|term| {
        expression(term.trim())
            .ok_or_else(|| format!("`{term}` is no term of a label selector, such as zone=a"))
    });
    let selector = json!({"matchExpressions": expressions.collect::<Result<Vec<_>, _>>()?});
    serde_json::from_value(selector).map_err(|error| error.to_string())
}

fn expression(term: &str) -> Option<Value> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || "-_./".contains(c);
    let (negated, term) = term
        .strip_prefix('!')
        .map_or((false, term), |it| (true, it.trim_start()));
    let (key, rest) = term.split_at(term.find(|c| !is_word(c)).unwrap_or(term.len()));
    let rest = rest.trim_start();
    let listed = |word| {
        let list = rest
            .strip_prefix(word)?
            .trim_start()
            .strip_prefix('(')?
            .strip_suffix(')')?;
        Some(Vec::from_iter(list.split(',').map(str::trim)))
    };
    let after = |sign| Some(vec![rest.strip_prefix(sign)?.trim()]);
    let (operator, values) = match (negated, rest) {
        (true, "") => ("DoesNotExist", Vec::new()),
        (true, _) => return None,
        (false, "") => ("Exists", Vec::new()),
        _ => match after("!=").or_else(|| listed("notin")) {
            Some(values) => ("NotIn", values),
            None => (
                "In",
                after("==")
                    .or_else(|| after("="))
                    .or_else(|| listed("in"))?,
            ),
        },
    };
    let is_valid = !key.is_empty() && values.iter().all(|it| it.chars().all(is_word));
    is_valid.then(|| json!({"key": key, "operator": operator, "values": values}))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_term_is_read() {
        let fits = |text| {
            parse_selector(text)
                .unwrap()
                .matches_labels(&|key| (key == "a.io/zone").then_some("b".into()))
        };
        for text in [
            "a.io/zone",
            "!gpu",
            "a.io/zone=b",
            "a.io/zone == b",
            "gpu!=1",
            "a.io/zone in (a, b),gpu notin (1,2)",
        ] {
            assert!(fits(text), "{text}");
        }
        for text in [
            "gpu",
            "!a.io/zone",
            "a.io/zone=",
            "a.io/zone!=b",
            "a.io/zone notin (a,b)",
            "a.io/zone=b,gpu",
        ] {
            assert!(!fits(text), "{text}");
        }
        for text in ["", "a,", "=b", "a=b=c", "!a=b", "a in b", "a in (b", "a b"] {
            assert!(parse_selector(text).is_err(), "{text}");
        }
    }
}
