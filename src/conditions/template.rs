//! Templates for the name and namespace of a related object, such as `{spec.clusterName|dashed}`.

use crate::{invalid::Invalid, object::Object, text};

/// A piece of a template.
pub enum Part<'t> {
    Literal(&'t str),
    Field { path: &'t str, dashed: bool },
}

pub fn parse(template: &str) -> Result<Vec<Part<'_>>, Invalid> {
    let mut parts = Vec::new();
    let mut rest = template;
    loop {
        let (literal, opened) = text::split_at_byte(rest, b'{');
        if literal.contains('}') {
            return Err(Invalid::new("a `}` has no `{`"));
        }
        parts.push(Part::Literal(literal));
        let Some(opened) = opened else {
            return Ok(parts);
        };
        let (inside, after) = text::split_at_byte(opened, b'}');
        rest = after.ok_or_else(|| Invalid::new("a `{` has no `}`"))?;
        let (path, filter) = text::split_at_byte(inside, b'|');
        let dashed = match filter {
            None => false,
            Some("dashed") => true,
            Some(other) => return Err(text::unknown("filter", other, &["dashed"])),
        };
        parts.push(Part::Field { path, dashed });
    }
}

/// Fills a template from `object`. `None` when a field is missing, or when the result cannot be
/// the name of any object.
pub fn render(template: &str, object: &Object<'_>) -> Result<Option<String>, Invalid> {
    let mut name = String::new();
    for part in parse(template)? {
        match part {
            Part::Literal(literal) => name.push_str(literal),
            Part::Field { path, dashed } => {
                // These two may be in the request and not in its object.
                let value = match path {
                    "metadata.name" => object.name.clone(),
                    "metadata.namespace" => object.namespace.clone(),
                    _ => object.field(path, |value| value.str())?.unwrap_or_default(),
                };
                if value.is_empty() {
                    return Ok(None);
                }
                name.extend(value.chars().map(|character| match character {
                    '.' if dashed => '-',
                    other => other,
                }));
            }
        }
    }
    // The name becomes a segment of the URL that policy-server asks for.
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._:@".contains(&byte);
    let is_name = name.len() <= 253 && name.bytes().all(is_plain);
    Ok((is_name && !matches!(&*name, "" | "." | "..")).then_some(name))
}
