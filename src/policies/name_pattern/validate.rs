//! Checks a user's rule when settings are loaded, so that no request has to.

use std::ops::Deref;

use super::format;
use super::rule::{NameRule, OWN_NAME, When};
use super::word::Word;
use crate::kubernetes::KindName;
use crate::value::invalid::Invalid;
use crate::value::path::{self, Segment};
use crate::value::{template, text};

const LONGEST_EXPRESSION: usize = 512;
const TERMS: [&str; 4] = ["name", "namespace", "cluster", "value"];

type Checked = Result<(), Invalid>;

fn require(holds: bool, cause: &str) -> Checked {
    if holds {
        Ok(())
    } else {
        Err(Invalid::new(cause))
    }
}

fn at(key: &str, checked: Checked) -> Checked {
    checked.map_err(|error| error.within(key))
}

fn each(key: &str, all: &[impl Deref<Target = str>], check: &dyn Fn(&str) -> Checked) -> Checked {
    for (index, one) in all.iter().enumerate() {
        at(key, check(one).map_err(|error| error.within_item(index)))?;
    }
    Ok(())
}

/// Checks all of a rule but its id.
pub fn rule(rule: &NameRule) -> Checked {
    at(
        "kinds",
        require(!rule.kinds.is_empty(), "needs at least one group/Kind"),
    )?;
    each("kinds", &rule.kinds, &|kind| {
        KindName::parse_glob(kind).map(drop)
    })?;
    each("versions", &rule.versions, &|version| {
        let plain = version.starts_with(['v', '*', '?']) && !version.contains('/');
        require(plain, "expected a version such as v1beta1, with no group")
    })?;
    derivation(rule)?;
    requirements(rule)
}

fn derivation(rule: &NameRule) -> Checked {
    match &*rule.field {
        [] => at("field", require(false, "needs at least one path"))?,
        [one] => at("field", path(one, true))?,
        many => each("field", many, &|one| path(one, true))?,
    }
    let in_list = rule.field.iter().all(|field| field.contains("[]"));
    let vocabulary = Vocabulary {
        item: in_list,
        value: false,
    };
    for (index, one) in rule.when.iter().enumerate() {
        at(
            "when",
            condition(one, vocabulary).map_err(|error| error.within_item(index)),
        )?;
    }
    if rule.required {
        let can_be_absent = rule.default.is_none() && !rule.is_on_own_name();
        at(
            "required",
            require(can_be_absent, "needs a `field`, and no `default`"),
        )?;
    }
    if let Some(default) = &rule.default {
        let can_be_absent = rule.field.iter().any(|field| field != OWN_NAME);
        at(
            "default",
            require(
                can_be_absent,
                "needs a `field`; to derive a name use `template`",
            ),
        )?;
        at("default", vocabulary.template(default))?;
    }
    if let Some(template) = &rule.template {
        at(
            "template",
            Vocabulary {
                value: true,
                ..vocabulary
            }
            .template(template),
        )?;
    }
    for (key, is_set) in [
        ("shortenName", rule.shorten_name.is_some()),
        ("replaceDots", rule.replace_dots.is_some()),
        ("hashedOver", rule.hashed_over.is_some()),
    ] {
        let derives = rule.default.is_some() || rule.template.is_some();
        at(
            key,
            require(
                derives || !is_set,
                "applies only to a `default` or a `template`",
            ),
        )?;
    }
    let replacement = rule.replace_dots.as_deref().unwrap_or_default();
    at(
        "replaceDots",
        require(replacement.len() <= 8, "may have 8 bytes at most"),
    )
}

fn requirements(rule: &NameRule) -> Checked {
    if let Some(pattern) = &rule.pattern {
        at(
            "pattern",
            format::compile(pattern).map(drop).map_err(Invalid::new),
        )?;
    }
    let (least, most) = (rule.min_length, rule.max_length);
    let fits = most.is_none_or(|most| most >= least.unwrap_or(0).max(1));
    at(
        "maxLength",
        require(fits, "must be at least 1, and at least `minLength`"),
    )?;

    for (key, words) in [
        ("forbiddenWords", &rule.forbidden_words),
        ("forbiddenPrefixes", &rule.forbidden_prefixes),
        ("forbiddenSuffixes", &rule.forbidden_suffixes),
        ("forbiddenNames", &rule.forbidden_names),
    ] {
        each(key, words, &|word| {
            require(!word.is_empty(), "may not be empty")
        })?;
    }
    require(
        rule.required || rule.reads_text(),
        "the rule asks nothing of a name: add `pattern`, `maxLength` or another test",
    )
}

fn condition(condition: &When, vocabulary: Vocabulary) -> Checked {
    let When {
        field,
        one_of,
        not_in,
        present,
        same_as,
    } = condition;
    let tests = [
        one_of.is_some(),
        not_in.is_some(),
        present.is_some(),
        same_as.is_some(),
    ];
    let count = tests.into_iter().filter(|is_set| *is_set).count();
    require(
        count == 1,
        "needs exactly one of `in`, `notIn`, `present` and `sameAs`",
    )?;
    for (key, globs) in [("in", one_of), ("notIn", not_in)] {
        at(
            key,
            require(
                globs.as_ref().is_none_or(|all| !all.is_empty()),
                "may not be empty",
            ),
        )?;
    }
    if let Some(other) = same_as {
        let item = vocabulary.item && condition.is_on_item();
        at("sameAs", Vocabulary { item, ..vocabulary }.choice(other))?;
    }
    let mixes = !condition.is_on_item() && field.contains("|@");
    at("field", require(!mixes, "a path with `@` must come first"))?;
    at("field", vocabulary.choice(field))
}

fn path(path: &str, may_branch: bool) -> Checked {
    let malformed = || {
        let path = text::shorten(path, 100);
        Invalid::new(format!(
            "`{path}` is not a path such as spec.name, spec.items[].name, spec.items[0].name \
             or metadata.labels[\"example.com/key\"]"
        ))
    };
    let plain = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
    let segments = path::parse(path).filter(|_| path.len() <= LONGEST_EXPRESSION);
    (segments.ok_or_else(malformed)?.iter()).try_for_each(|segment| match segment {
        Segment::Key(key) if !key.chars().all(plain) => Err(malformed()),
        Segment::Each => require(
            may_branch,
            "only a rule's `field` may have `[]`; write `@` for the item that it is in",
        ),
        _ => Ok(()),
    })
}

/// Which of the terms that are not always there a template may use.
#[derive(Clone, Copy)]
struct Vocabulary {
    item: bool,
    value: bool,
}

impl Vocabulary {
    fn template(self, template: &str) -> Checked {
        let fits = (1..=LONGEST_EXPRESSION).contains(&template.len());
        require(
            fits,
            &format!("a template has 1 to {LONGEST_EXPRESSION} bytes"),
        )?;
        template::check(template, &|word| self.word(word))
    }

    fn choice(self, choice: &str) -> Checked {
        template::check_choice(choice, &|word| self.word(word))
    }

    fn word(self, word: &str) -> Checked {
        match Word::of(word) {
            Word::Name | Word::Namespace | Word::Cluster => Ok(()),
            Word::Value => require(self.value, "only a `template` has a `value`"),
            Word::Random(length) => require(length > 0, "`random:` needs a length from 1"),
            Word::Path(path) => self.path(path),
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
