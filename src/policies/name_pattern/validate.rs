//! Checks a user's rule when settings are loaded, so that no request has to.

use std::ops::Deref;

use super::format;
use super::rule::{NameRule, OWN_NAME, When};
use super::variable::Variable;
use crate::kubernetes::KindName;
use crate::value::invalid::Invalid;
use crate::value::path::{self, Segment};
use crate::value::{template, text};

const MAX_EXPRESSION_BYTES: usize = 512;
const TERMS: [&str; 4] = ["name", "namespace", "cluster", "value"];

type Checked = Result<(), Invalid>;

fn require(holds: bool, cause: &str) -> Checked {
    if holds {
        Ok(())
    } else {
        Err(Invalid::new(cause))
    }
}

fn require_at(key: &str, holds: bool, cause: &str) -> Checked {
    within(key, require(holds, cause))
}

fn within(key: &str, checked: Checked) -> Checked {
    checked.map_err(|error| error.within(key))
}

fn check_each(
    key: &str,
    all: &[impl Deref<Target = str>],
    check: &dyn Fn(&str) -> Checked,
) -> Checked {
    for (index, one) in all.iter().enumerate() {
        within(key, check(one).map_err(|error| error.within_item(index)))?;
    }
    Ok(())
}

/// Checks all of a rule but its id.
pub fn rule(rule: &NameRule) -> Checked {
    require_at(
        "kinds",
        !rule.kinds.is_empty(),
        "needs at least one group/Kind",
    )?;
    check_each("kinds", &rule.kinds, &|kind| {
        KindName::parse_glob(kind).map(drop)
    })?;
    check_each("versions", &rule.versions, &|version| {
        let plain = version.starts_with(['v', '*', '?']) && !version.contains('/');
        require(plain, "expected a version such as v1beta1, with no group")
    })?;
    derivation(rule)?;
    requirements(rule)
}

fn derivation(rule: &NameRule) -> Checked {
    match &*rule.field {
        [] => require_at("field", false, "needs at least one path")?,
        [one] => within("field", path(one, true))?,
        many => check_each("field", many, &|one| path(one, true))?,
    }
    let in_list = rule.field.iter().all(|field| field.contains("[]"));
    let allowed = AllowedVariables {
        item: in_list,
        value: false,
    };
    for (index, one) in rule.when.iter().enumerate() {
        within(
            "when",
            condition(one, allowed).map_err(|error| error.within_item(index)),
        )?;
    }
    if rule.required {
        let can_be_absent = rule.default.is_none() && !rule.is_on_own_name();
        require_at(
            "required",
            can_be_absent,
            "needs a `field`, and no `default`",
        )?;
    }
    if rule.keys {
        let is_plain = !rule.is_on_own_name() && !rule.required && rule.default.is_none();
        require_at(
            "keys",
            is_plain,
            "needs a `field`, and neither `required` nor `default`",
        )?;
    }
    if let Some(default) = &rule.default {
        let can_be_absent = rule.field.iter().any(|field| field != OWN_NAME);
        require_at(
            "default",
            can_be_absent,
            "needs a `field`; to derive a name use `template`",
        )?;
        within("default", allowed.template(default))?;
    }
    if let Some(template) = &rule.template {
        let with_value = AllowedVariables {
            value: true,
            ..allowed
        };
        within("template", with_value.template(template))?;
    }
    for (key, is_set) in [
        ("shortenName", rule.shorten_name.is_some()),
        ("replaceDots", rule.replace_dots.is_some()),
        ("hashedOver", rule.hashed_over.is_some()),
    ] {
        let derives = rule.default.is_some() || rule.template.is_some();
        require_at(
            key,
            derives || !is_set,
            "applies only to a `default` or a `template`",
        )?;
    }
    let replacement = rule.replace_dots.as_deref().unwrap_or_default();
    require_at(
        "replaceDots",
        replacement.len() <= 8,
        "may have 8 bytes at most",
    )
}

fn requirements(rule: &NameRule) -> Checked {
    if let Some(pattern) = &rule.pattern {
        within(
            "pattern",
            format::compile(pattern).map(drop).map_err(Invalid::new),
        )?;
    }
    let (least, most) = (rule.min_length, rule.max_length);
    let fits = most.is_none_or(|most| most >= least.unwrap_or(0).max(1));
    require_at(
        "maxLength",
        fits,
        "must be at least 1, and at least `minLength`",
    )?;

    for (key, words) in [
        ("forbiddenWords", &rule.forbidden_words),
        ("forbiddenPrefixes", &rule.forbidden_prefixes),
        ("forbiddenSuffixes", &rule.forbidden_suffixes),
        ("forbiddenNames", &rule.forbidden_names),
    ] {
        check_each(key, words, &|word| {
            require(!word.is_empty(), "may not be empty")
        })?;
    }
    require(
        rule.required || rule.reads_text(),
        "the rule asks nothing of a name: add `pattern`, `maxLength` or another test",
    )
}

fn condition(condition: &When, allowed: AllowedVariables) -> Checked {
    let When {
        field,
        one_of,
        not_in,
        present,
        same_as,
        different_from,
    } = condition;
    let tests = [
        one_of.is_some(),
        not_in.is_some(),
        present.is_some(),
        same_as.is_some(),
        different_from.is_some(),
    ];
    let count = tests.into_iter().filter(|is_set| *is_set).count();
    require(
        count == 1,
        "needs exactly one of `in`, `notIn`, `present`, `sameAs` and `differentFrom`",
    )?;
    for (key, globs) in [("in", one_of), ("notIn", not_in)] {
        require_at(
            key,
            globs.as_ref().is_none_or(|all| !all.is_empty()),
            "may not be empty",
        )?;
    }
    for (key, other) in [("sameAs", same_as), ("differentFrom", different_from)] {
        if let Some(other) = other {
            let item = allowed.item && condition.is_on_item();
            within(key, AllowedVariables { item, ..allowed }.choice(other))?;
        }
    }
    let mixes = !condition.is_on_item() && field.contains("|@");
    require_at("field", !mixes, "a path with `@` must come first")?;
    within("field", allowed.choice(field))
}

fn path(path: &str, may_branch: bool) -> Checked {
    let malformed = || {
        let path = text::shorten(path, 100);
        Invalid::new(format!(
            "`{path}` is not a path such as spec.name, spec.items[].name, spec.items[0].name \
             or metadata.labels[\"example.com/key\"]"
        ))
    };
    let plain = |character: char| character.is_ascii_alphanumeric() || "_-".contains(character);
    let segments = path::parse(path).filter(|_| path.len() <= MAX_EXPRESSION_BYTES);
    (segments.ok_or_else(malformed)?.iter()).try_for_each(|segment| match segment {
        Segment::Key(key) if !key.chars().all(plain) => Err(malformed()),
        Segment::Each => require(
            may_branch,
            "only a rule's `field` may have `[]`; write `@` for the item that it is in",
        ),
        _ => Ok(()),
    })
}

/// The optional variables that a template may use.
#[derive(Clone, Copy)]
struct AllowedVariables {
    item: bool,
    value: bool,
}

impl AllowedVariables {
    fn template(self, template: &str) -> Checked {
        let fits = (1..=MAX_EXPRESSION_BYTES).contains(&template.len());
        require(
            fits,
            &format!("a template has 1 to {MAX_EXPRESSION_BYTES} bytes"),
        )?;
        template::check(template, &|word| self.word(word))
    }

    fn choice(self, choice: &str) -> Checked {
        template::check_choice(choice, &|word| self.word(word))
    }

    fn word(self, word: &str) -> Checked {
        match Variable::of(word) {
            Variable::Name | Variable::Namespace | Variable::Cluster => Ok(()),
            Variable::Value => require(self.value, "only a `template` has a `value`"),
            Variable::Random(length) => require(length > 0, "`random:` needs a length from 1"),
            Variable::Path(path) | Variable::LastIndex(path) => self.path(path),
        }
    }

    fn path(self, term: &str) -> Checked {
        if let Some(inside) = term.strip_prefix('@') {
            require(
                self.item,
                "`@` is a list item, so each path in `field` needs a `[]`",
            )?;
            return path(inside.strip_prefix('.').unwrap_or(term), false);
        }
        // A lone word is far more often a misspelt term than a field at the top of an object.
        if !term.contains(['.', '[']) && !["kind", "apiVersion", "type"].contains(&term) {
            let known = [
                TERMS.as_slice(),
                &["random:5", "a path such as spec.location"],
            ]
            .concat();
            return Err(text::unknown("term", term, &known));
        }
        path(term, false)
    }
}
