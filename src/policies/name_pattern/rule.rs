//! The rule model. Presets are `const` values of the types that users' settings are read into.

use std::borrow::Cow::{self, Borrowed};

use serde::{Deserialize, Deserializer, de};

use super::chars::CharSet;
use crate::kubernetes::KindName;
use crate::policy::finding::Action;
use crate::value::{placeholder, text};

pub type Text = Cow<'static, str>;
pub type Texts = Cow<'static, [Text]>;

/// The path of an object's own name, which a rule judges unless it says otherwise.
pub const OWN_NAME: &str = "metadata.name";

/// Which names a rule checks, how the provider derives them, and what they must be.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["id", "kinds"])))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct NameRule {
    /// The rule's name in messages, `levels` and `exempt`.
    pub id: Text,
    /// What a bad name does, unless `levels` says otherwise.
    pub level: Action,
    /// The kinds, such as `apps/Deployment`. A group or a kind may be a glob.
    #[serde(deserialize_with = "without_versions")]
    pub kinds: Texts,
    /// Globs for the API versions. The default is all of them.
    pub versions: Texts,
    /// Conditions that must all hold.
    pub when: Cow<'static, [When]>,
    /// Apply to files only, for what the API server checks itself.
    pub offline_only: bool,

    /// The path of the name, or a list of paths.
    #[serde(deserialize_with = "one_or_more")]
    #[cfg_attr(feature = "schema", schemars(with = "Texts", extend("type" = ["string", "array"])))]
    pub field: Texts,
    /// The field must be there, and not empty. Without this, a field that is not set passes.
    pub required: bool,
    /// The field is a map, and each of its keys is a name.
    pub keys: bool,
    /// Check the field's value only up to its first dot.
    pub first_label: bool,
    /// The field names something that exists already, so no other value is offered for it.
    pub reference: bool,
    /// A template for the name that is used when the field is absent or empty.
    pub default: Option<Text>,
    /// A template for a name made from the field's `{value}`, which is checked in its place.
    pub template: Option<Text>,
    /// How `{name}` is cut before it goes into a template.
    pub shorten_name: Option<Shorten>,
    /// What the dots in a template's result become.
    pub replace_dots: Option<Text>,
    /// Accept a template's result that is longer than this, since a hash takes its place.
    pub hashed_over: Option<usize>,

    /// The fewest characters.
    pub min_length: Option<usize>,
    /// The most characters.
    pub max_length: Option<usize>,
    /// The characters allowed, such as `a-z0-9-`. Cheaper than a pattern, with better messages.
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub characters: Option<CharSet>,
    /// The characters allowed first.
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub first: Option<CharSet>,
    /// The characters allowed last.
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub last: Option<CharSet>,
    /// A regular expression to match. Anchor it with `^` and `$`.
    pub pattern: Option<Text>,
    /// Text that may appear nowhere. Like prefixes, suffixes and names, in any ASCII case.
    pub forbidden_words: Texts,
    /// Text that may not start the name.
    pub forbidden_prefixes: Texts,
    /// Text that may not end the name.
    pub forbidden_suffixes: Texts,
    /// Whole names that are reserved.
    pub forbidden_names: Texts,
    /// Forms that the name may not have.
    pub forbidden_forms: Cow<'static, [Form]>,
    /// No two objects may arrive at the same name. Only files are checked for this.
    pub unique: bool,

    /// What the name becomes, for messages: "the DNS label".
    pub becomes: Option<Text>,
    /// A sentence added to the fix.
    pub hint: Option<Text>,
    /// Where the requirement is written down.
    pub source: Option<Text>,
}

/// A test on another field. It has one of `in`, `notIn`, `present`, `sameAs` and
/// `differentFrom`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct When {
    /// A path, or several joined by `|`, of which the first that is set counts.
    pub field: Text,
    /// Globs, of which the value, or an item of a list, must match one.
    #[serde(rename = "in")]
    pub one_of: Option<Texts>,
    /// Globs, of which the value must match none. An absent field matches none.
    pub not_in: Option<Texts>,
    /// Whether the field must be there, or must not.
    pub present: Option<bool>,
    /// Another path, or several, whose value it must have.
    pub same_as: Option<Text>,
    /// Another path, or several, whose value it must not have.
    pub different_from: Option<Text>,
}

/// How a provider cuts a long name.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Shorten {
    /// A name up to this length stays whole.
    pub over: usize,
    /// How many leading characters stay.
    #[serde(default)]
    pub keep_first: usize,
    /// What comes between the two parts, unless the first already ends with it.
    #[serde(default)]
    pub insert: Text,
    /// How many trailing characters stay.
    #[serde(default)]
    pub keep_last: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Form {
    AllDigits,
    IpAddress,
}

/// The defaults of a rule: it judges `metadata.name` and requires nothing.
pub const BLANK: NameRule = NameRule {
    id: Borrowed(""),
    level: Action::Deny,
    kinds: Borrowed(&[]),
    versions: Borrowed(&[]),
    when: Borrowed(&[]),
    offline_only: false,
    field: Borrowed(&[Borrowed(OWN_NAME)]),
    required: false,
    keys: false,
    first_label: false,
    reference: false,
    default: None,
    template: None,
    shorten_name: None,
    replace_dots: None,
    hashed_over: None,
    min_length: None,
    max_length: None,
    characters: None,
    first: None,
    last: None,
    pattern: None,
    forbidden_words: Borrowed(&[]),
    forbidden_prefixes: Borrowed(&[]),
    forbidden_suffixes: Borrowed(&[]),
    forbidden_names: Borrowed(&[]),
    forbidden_forms: Borrowed(&[]),
    unique: false,
    becomes: None,
    hint: None,
    source: None,
};

impl Default for NameRule {
    fn default() -> Self {
        BLANK
    }
}

impl NameRule {
    /// Applies the provider's changes to a template's result. Gives `None` if the provider hashes
    /// the name, which then cannot be bad.
    pub fn adjust<'n>(&self, name: &'n str) -> Option<Cow<'n, str>> {
        let name = match &self.replace_dots {
            Some(replacement) => name.replace('.', replacement).into(),
            None => Cow::from(name),
        };
        self.hashed_over
            .is_none_or(|limit| name.len() <= limit)
            .then_some(name)
    }

    /// Whether the rule requires more of a value than that it is set.
    pub fn reads_text(&self) -> bool {
        let words = [
            &self.forbidden_words,
            &self.forbidden_prefixes,
            &self.forbidden_suffixes,
            &self.forbidden_names,
        ];
        self.unique
            || self.min_length.or(self.max_length).is_some()
            || self.pattern.is_some()
            || self.characters.or(self.first).or(self.last).is_some()
            || !self.forbidden_forms.is_empty()
            || words.iter().any(|list| !list.is_empty())
    }

    /// Whether the object's own name is the only field.
    pub fn is_on_own_name(&self) -> bool {
        matches!(&*self.field, [field] if field == OWN_NAME)
    }
}

impl When {
    /// The choice that the field is compared with, if the condition is a comparison.
    pub fn other(&self) -> Option<&Text> {
        self.same_as.as_ref().or(self.different_from.as_ref())
    }

    /// Whether the condition tests list items, and not whole objects.
    pub fn is_on_item(&self) -> bool {
        self.field.starts_with('@')
    }
}

impl Shorten {
    pub fn apply<'n>(&self, name: &'n str) -> Cow<'n, str> {
        if name.len() <= self.over {
            return name.into();
        }
        if placeholder::is_open(name) {
            // Nothing tells where the cut will fall.
            return "${...}".into();
        }
        let head = text::first_bytes(name, self.keep_first);
        let tail = name.get(name.ceil_char_boundary(name.len().saturating_sub(self.keep_last))..);
        let head = head.strip_suffix(&*self.insert).unwrap_or(head);
        [head, &self.insert, tail.unwrap_or_default()]
            .concat()
            .into()
    }
}

/// Reads `kinds` as globs for `group/Kind`. Validation later refuses an entry that is not such a
/// glob.
fn without_versions<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Texts, D::Error> {
    let mut kinds = Vec::<Text>::deserialize(deserializer)?;
    for written in &mut kinds {
        if let Ok(KindName {
            group,
            version: Some(_),
            name,
        }) = KindName::parse_glob(written)
        {
            // A lone `*` would be the kinds of every group.
            let is_bare = group.is_empty() && name != "*";
            *written = if is_bare {
                name
            } else {
                format!("{group}/{name}").into()
            };
        }
    }
    Ok(kinds.into())
}

fn one_or_more<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Texts, D::Error> {
    struct Paths;

    impl<'de> de::Visitor<'de> for Paths {
        type Value = Vec<Text>;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a path or a list of paths")
        }

        fn visit_str<E>(self, path: &str) -> Result<Self::Value, E> {
            Ok(vec![path.to_owned().into()])
        }

        fn visit_seq<A: de::SeqAccess<'de>>(self, paths: A) -> Result<Self::Value, A::Error> {
            Vec::deserialize(de::value::SeqAccessDeserializer::new(paths))
        }
    }

    deserializer.deserialize_any(Paths).map(Cow::Owned)
}
