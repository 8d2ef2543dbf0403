//! Rules in words, for `fleetwarden explain` and the manual.

use std::fmt::Display;

use super::operators::{self, manual::CloudKind};
use super::rule::{Form, NameRule, When};
use super::{NamePattern, presets};
use crate::kubernetes::kinds::group_and_version;
use crate::policy::finding::{Action, Explanation};

/// A row in the manual's table of presets. Its text is Markdown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamePreset {
    /// The provider, as `disablePresets` spells it.
    pub provider: &'static str,
    /// The rule's id.
    pub id: &'static str,
    /// The rule's default level.
    pub level: Action,
    /// The name that the rule judges: its kinds, field, derivation and conditions.
    pub name: String,
    /// The rule's requirements for that name.
    pub requires: String,
    /// Where the requirement is written down.
    pub source: &'static str,
}

impl NamePattern {
    /// The built-in rules.
    pub fn presets() -> Vec<NamePreset> {
        let row = |(provider, rule): (presets::Provider, &'static NameRule)| NamePreset {
            provider: provider.into(),
            id: &rule.id,
            level: rule.level,
            name: name(rule),
            requires: requires(rule),
            source: rule.source.as_deref().unwrap_or_default(),
        };
        presets::all().map(row).collect()
    }

    /// The operators' kinds whose names have a limit in the cloud.
    pub fn cloud_kinds() -> Vec<CloudKind> {
        operators::manual::kinds()
    }
}

/// The rule's entry, if it names a kind with this name, in any case, and with this group if one is
/// given. The entry starts with those kinds, since many groups have a kind of the same name.
pub fn explain_for_kind(rule: &NameRule, group: Option<&str>, name: &str) -> Option<Explanation> {
    let is_wanted = |kind: &&str| {
        let (own_group, own_name) = group_and_version(kind);
        own_name.eq_ignore_ascii_case(name) && group.is_none_or(|group| group == own_group)
    };
    let kinds = Vec::from_iter(rule.kinds.iter().map(|kind| &**kind).filter(is_wanted));
    (!kinds.is_empty()).then(|| {
        let mut entry = explain(rule);
        entry.what = format!("{}\n{}", kinds.join(", "), entry.what);
        entry
    })
}

pub fn explain(rule: &NameRule) -> Explanation {
    let mut why = format!("{}: {}.", name(rule), requires(rule));
    if let Some(source) = &rule.source {
        why += &format!(" Source: {source}.");
    }
    let fix = match (&rule.default, &*rule.field) {
        (Some(_), [field, ..]) => {
            format!("Set `{field}`, or use the name that the message offers.")
        }
        _ => "Use a name that fits; the message offers one where it can.".to_owned(),
    };
    Explanation {
        rule: rule.id.to_string(),
        default: rule.level,
        what: match &rule.becomes {
            Some(becomes) => format!("A name that will not do as {becomes}."),
            None => "A name that breaks a rule of your own.".into(),
        },
        why,
        example: example(rule),
        fix: rule
            .hint
            .iter()
            .fold(fix, |fix, hint| format!("{fix} {hint}")),
        diagram: None,
    }
}

fn name(rule: &NameRule) -> String {
    let mut kinds: Vec<_> = rule
        .kinds
        .iter()
        .map(|kind| group_and_version(kind).1)
        .collect();
    kinds.dedup();
    let mut words = match &rule.template {
        Some(template) if rule.is_on_own_name() => format!("`{template}`"),
        Some(template) => format!("`{template}` from {}", code(&rule.field, ", ")),
        None => code(&rule.field, ", "),
    };
    words = format!("{} {words}", kinds.join(", "));
    if rule.keys {
        words += " (each key)";
    }
    if rule.first_label {
        words += " up to its first dot";
    }
    if let Some(default) = &rule.default {
        words += &format!(", by default `{default}`");
    }
    if let Some(shorten) = &rule.shorten_name {
        words += &format!(", with a name over {} characters cut", shorten.over);
    }
    if let Some(replacement) = &rule.replace_dots {
        words += &format!(", with `{replacement}` for dots");
    }
    if let Some(limit) = rule.hashed_over {
        words += &format!(", hashed over {limit} characters");
    }
    if !rule.when.is_empty() {
        let conditions: Vec<_> = rule.when.iter().map(condition).collect();
        words += &format!(", when {}", conditions.join(" and "));
    }
    if rule.offline_only {
        words += " (in files only)";
    }
    words
}

fn condition(condition: &When) -> String {
    if *condition.field == *presets::PROVIDER_MANAGED.field && condition.present == Some(false) {
        return "it is not externally managed".into();
    }
    if let Some(other) = &condition.same_as {
        return format!("`{}` is the same as `{other}`", condition.field);
    }
    if let Some(other) = &condition.different_from {
        return format!("`{}` differs from `{other}`", condition.field);
    }
    let test = match (&condition.one_of, &condition.not_in, condition.present) {
        (Some(globs), ..) => code(globs, " or "),
        (_, Some(globs), _) if **globs == ["?*"] => "empty".into(),
        (_, Some(globs), _) => format!("not {}", code(globs, " or ")),
        (.., Some(true)) => "set".into(),
        _ => "absent".into(),
    };
    format!("`{}` is {test}", condition.field)
}

fn requires(rule: &NameRule) -> String {
    let mut parts = Vec::from_iter(rule.required.then(|| "must be set".to_owned()));
    parts.extend(match (rule.min_length, rule.max_length) {
        (Some(least), Some(most)) => Some(format!("{least} to {most} characters")),
        (Some(least), None) => Some(format!("at least {least} characters")),
        (None, Some(most)) => Some(format!("at most {most} characters")),
        (None, None) => None,
    });
    for (lead, set) in [
        ("only", rule.characters),
        ("first", rule.first),
        ("last", rule.last),
    ] {
        parts.extend(set.map(|set| format!("{lead} {set}").replace('\'', "`")));
    }
    parts.extend(
        rule.pattern
            .iter()
            .map(|pattern| format!("matches `{pattern}`")),
    );
    for (lead, words) in [
        ("no", &rule.forbidden_words),
        ("no prefix", &rule.forbidden_prefixes),
        ("no suffix", &rule.forbidden_suffixes),
        ("not", &rule.forbidden_names),
    ] {
        if !words.is_empty() {
            parts.push(format!("{lead} {}", code(words, ", ")));
        }
    }
    parts.extend(rule.forbidden_forms.iter().map(|form| match form {
        Form::AllDigits => "not all digits".to_owned(),
        Form::IpAddress => "not an IP address".to_owned(),
    }));
    if rule.unique {
        parts.push("no other object has the same".into());
    }
    parts.join("; ")
}

/// A name that breaks the rule.
fn example(rule: &NameRule) -> String {
    let refuses = |set: Option<super::chars::CharSet>, character| {
        set.is_some_and(|set| !set.contains(character))
    };
    let affix = rule
        .forbidden_words
        .first()
        .or(rule.forbidden_prefixes.first());
    let name = if refuses(rule.characters, '.') {
        "team.one".to_owned()
    } else if refuses(rule.first, '7') {
        "7demo".to_owned()
    } else if let Some(affix) = affix {
        format!("{affix}demo")
    } else if let Some(most) = rule.max_length {
        return format!(
            "A name that comes to {} characters.",
            most.saturating_add(1)
        );
    } else {
        return format!("A name that does not meet this: {}.", requires(rule));
    };
    format!("A name that comes to `{name}`.")
}

fn code(texts: &[impl Display], joint: &str) -> String {
    let quoted: Vec<_> = texts.iter().map(|text| format!("`{text}`")).collect();
    quoted.join(joint)
}
