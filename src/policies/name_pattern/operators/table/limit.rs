//! What a resource's name must be, in a form that is short to write and small in a module.

use std::borrow::Cow::Borrowed;

use crate::policies::name_pattern::chars::CharSet;
use crate::policies::name_pattern::presets;
use crate::policies::name_pattern::rule::{BLANK, NameRule, Texts};

#[derive(Clone, Copy)]
pub struct Limit {
    /// The id of the preset that states this limit already.
    preset: Option<&'static str>,
    takes_any_suffix: bool,
    least: u16,
    most: Option<u16>,
    /// The names that have another limit. The first variant that a name matches applies.
    pub variants: &'static [Variant],
    /// The limit that the cloud once had, and that a resource from that time still meets.
    pub former: Option<&'static Limit>,
    characters: Option<CharSet>,
    first: Option<CharSet>,
    last: Option<CharSet>,
    forbidden_words: &'static [&'static str],
    forbidden_prefixes: &'static [&'static str],
}

/// Some names of a resource type, with a limit of their own.
pub enum Variant {
    /// The names that match this glob.
    Like(&'static str, &'static Limit),
    /// The names that start with the prefix which the preset with this id forbids, in its case.
    ReservedBy(&'static str),
}

impl Variant {
    pub fn glob_and_limit(&self) -> (String, Limit) {
        match *self {
            Self::Like(glob, limit) => (glob.into(), *limit),
            Self::ReservedBy(id) => {
                let limit = preset(id);
                let prefix = (limit.preset()).and_then(|rule| rule.forbidden_prefixes.first());
                ([prefix.map_or("", |prefix| prefix), "*"].concat(), limit)
            }
        }
    }
}

pub const ANY_LENGTH: Limit = Limit {
    preset: None,
    takes_any_suffix: false,
    least: 1,
    most: None,
    variants: &[],
    former: None,
    characters: None,
    first: None,
    last: None,
    forbidden_words: &[],
    forbidden_prefixes: &[],
};

pub const fn at_least(least: u16) -> Limit {
    Limit {
        least,
        ..ANY_LENGTH
    }
}

pub const fn length(least: u16, most: u16) -> Limit {
    Limit {
        most: Some(most),
        ..at_least(least)
    }
}

/// The limit of the preset with this id.
pub const fn preset(id: &'static str) -> Limit {
    Limit {
        preset: Some(id),
        ..ANY_LENGTH
    }
}

/// The table is a constant, so a misspelt class is a compile error.
const fn set(class: &str) -> Option<CharSet> {
    let set = CharSet::of(class);
    assert!(set.is_some(), "this is not a set of characters");
    set
}

impl Limit {
    pub const fn only(mut self, class: &str) -> Self {
        self.characters = set(class);
        self
    }

    pub const fn first(mut self, class: &str) -> Self {
        self.first = set(class);
        self
    }

    pub const fn last(mut self, class: &str) -> Self {
        self.last = set(class);
        self
    }

    pub const fn ends(self, class: &str) -> Self {
        self.first(class).last(class)
    }

    pub const fn except(mut self, variants: &'static [Variant]) -> Self {
        self.variants = variants;
        self
    }

    pub const fn formerly(mut self, limit: &'static Self) -> Self {
        self.former = Some(limit);
        self
    }

    pub const fn without(mut self, words: &'static [&'static str]) -> Self {
        self.forbidden_words = words;
        self
    }

    pub const fn without_prefixes(mut self, prefixes: &'static [&'static str]) -> Self {
        self.forbidden_prefixes = prefixes;
        self
    }

    /// Drops the preset's forbidden suffixes. S3 reserves them for its other types of bucket, some
    /// of which an operator's kind can make.
    pub const fn with_any_suffix(mut self) -> Self {
        self.takes_any_suffix = true;
        self
    }

    /// The preset that states this limit, if one does.
    pub fn preset(&self) -> Option<&'static NameRule> {
        let id = self.preset?;
        presets::all().find_map(|(_, rule)| (rule.id == id).then_some(rule))
    }

    /// A rule that requires this of a name, and says nothing of where the name is.
    pub fn requirements(&self) -> NameRule {
        let texts = |words: &[&'static str]| Texts::from_iter(words.iter().copied().map(Borrowed));
        match self.preset() {
            None => NameRule {
                min_length: (self.least > 1).then_some(self.least.into()),
                max_length: self.most.map(usize::from),
                characters: self.characters,
                first: self.first,
                last: self.last,
                forbidden_words: texts(self.forbidden_words),
                forbidden_prefixes: texts(self.forbidden_prefixes),
                ..BLANK
            },
            Some(preset) => NameRule {
                min_length: preset.min_length,
                max_length: preset.max_length,
                characters: preset.characters,
                first: self.first.or(preset.first),
                last: preset.last,
                forbidden_words: preset.forbidden_words.clone(),
                forbidden_prefixes: preset.forbidden_prefixes.clone(),
                forbidden_suffixes: match self.takes_any_suffix {
                    true => Texts::default(),
                    false => preset.forbidden_suffixes.clone(),
                },
                forbidden_forms: preset.forbidden_forms.clone(),
                source: preset.source.clone(),
                ..BLANK
            },
        }
    }
}
