//! The marked parts of a Markdown page.

use anyhow::{Context, Result, ensure};

const START: &str = "<!-- generated: ";
const END: &str = "<!-- end generated -->";

/// Replaces what stands between `<!-- generated: NAME -->` and the next end marker. The page must
/// mark each of the parts, and no other.
pub fn fill(page: &str, parts: &[(&str, String)]) -> Result<String> {
    let mut pieces = page.split(START);
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once(" -->").context("a marker is not closed")?;
        let (_, after) = rest
            .split_once(END)
            .with_context(|| format!("`{name}` has no {END}"))?;
        let part = parts.iter().find(|(known, _)| *known == name);
        let (_, body) = part.with_context(|| format!("nothing generates `{name}`"))?;
        filled += &format!("{START}{name} -->\n\n{}\n\n{END}{after}", body.trim());
    }
    for (name, _) in parts {
        ensure!(
            page.contains(&format!("{START}{name} -->")),
            "{START}{name} --> is missing"
        );
    }
    Ok(filled)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(page: &str) -> Result<String> {
        fill(page, &[("rules", "new\n".into())])
    }

    #[test]
    fn only_the_marked_part_changes_and_only_once() {
        let once = filled("a\n<!-- generated: rules -->old<!-- end generated -->\nb").unwrap();
        assert_eq!(
            once,
            "a\n<!-- generated: rules -->\n\nnew\n\n<!-- end generated -->\nb"
        );
        assert_eq!(filled(&once).unwrap(), once);
    }

    #[test]
    fn a_missing_unknown_or_open_marker_is_an_error() {
        for (page, cause) in [
            ("text", "is missing"),
            (
                "<!-- generated: rule --><!-- end generated -->",
                "nothing generates `rule`",
            ),
            ("<!-- generated: rules -->", "has no <!-- end generated -->"),
        ] {
            assert!(
                filled(page).unwrap_err().to_string().contains(cause),
                "{page}"
            );
        }
    }
}
