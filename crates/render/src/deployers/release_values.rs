//! Puts a HelmRelease's `valuesFrom` and `values` in the order in which Flux merges them.
//!
//! The rules are those of `ChartValuesFromReferences` in fluxcd/pkg, `chartutil/values.go`. Helm
//! lets `--set` win over every values file, so an entry with a `targetPath` becomes a flag only if
//! Flux would let nothing override it.

use fleetwarden_manifests::Located;
use serde_json::Value;

use crate::renderers::helm::Release;

/// The values of one HelmRelease, while its `valuesFrom` are being added.
pub struct ReleaseValues<'a> {
    inline: &'a Value,
    /// The entries without a `targetPath`, as text and parsed.
    documents: Vec<(String, Value)>,
    assignments: Vec<Assignment>,
    /// Whether an entry with a `targetPath` has been added, even one that was overridden since.
    has_assigned: bool,
}

/// An entry with a `targetPath`.
struct Assignment {
    path: Vec<Segment>,
    flag: String,
    /// Whether Flux writes the value into `spec.values` itself, which it merges in last.
    is_in_inline: bool,
}

#[derive(PartialEq)]
enum Segment {
    Key(String),
    Index(usize),
}

impl<'a> ReleaseValues<'a> {
    pub fn new(inline: &'a Value) -> Self {
        Self {
            inline,
            documents: Vec::new(),
            assignments: Vec::new(),
            has_assigned: false,
        }
    }

    pub fn merge(&mut self, yaml: String) {
        let documents = Located::read("", yaml.as_bytes()).0;
        let parsed = documents.into_iter().next();
        let parsed = parsed.map(|document| document.value).unwrap_or_default();
        self.assignments
            .retain(|earlier| earlier.is_in_inline || !overrides(&parsed, &earlier.path));
        self.documents.push((yaml, parsed));
    }

    /// Adds a value at a `targetPath`. Unless it `is_literal`, it has the syntax of `helm --set`.
    pub fn assign(&mut self, target_path: &str, value: &str, is_literal: bool) {
        let path = segments(target_path);
        let is_in_inline = self.leads_into_inline(&path);
        self.has_assigned = true;
        let is_fixed = |earlier: &Assignment| earlier.is_in_inline && earlier.path == path;
        if is_in_inline || !(overrides(self.inline, &path) || self.assignments.iter().any(is_fixed))
        {
            self.assignments.retain(|earlier| earlier.path != path);
            self.assignments.push(Assignment {
                flag: flag(target_path, value, is_literal),
                path,
                is_in_inline,
            });
        }
    }

    pub fn add_to(self, release: &mut Release) {
        let inline = (!self.inline.is_null()).then(|| self.inline.to_string());
        let documents = self.documents.into_iter().map(|(yaml, _)| yaml);
        (release.values).extend(documents.chain(inline).map(String::into_bytes));
        let assignments = self.assignments.into_iter();
        (release.flags).extend(assignments.map(|assignment| assignment.flag));
    }

    /// Flux merges `spec.values` in before each assignment, and copies only the mappings that both
    /// sides have. An assignment under any other mapping or list changes `spec.values` too.
    fn leads_into_inline(&self, path: &[Segment]) -> bool {
        (1..path.len()).any(|length| {
            let (parent, rest) = path.split_at(length);
            let has_mapping = |values| get(values, parent).is_some_and(Value::is_object);
            match (get(self.inline, parent), rest.first()) {
                (Some(Value::Array(list)), Some(Segment::Index(index))) => *index < list.len(),
                (Some(Value::Object(_)), _) => {
                    let mut earlier = self.documents.iter();
                    !self.has_assigned && !earlier.any(|(_, values)| has_mapping(values))
                }
                _ => false,
            }
        })
    }
}

/// Whether merging `values` in replaces what is at a path.
fn overrides(values: &Value, path: &[Segment]) -> bool {
    (1..=path.len()).any(|length| {
        let found = get(values, path.split_at(length).0);
        found.is_some_and(|value| length == path.len() || !value.is_object())
    })
}

fn get<'v>(values: &'v Value, path: &[Segment]) -> Option<&'v Value> {
    path.iter()
        .try_fold(values, |value, segment| match segment {
            Segment::Key(key) => value.get(key),
            Segment::Index(index) => value.get(index),
        })
}

/// Splits a path such as `pools[0].labels.example\.com/team`.
fn segments(target_path: &str) -> Vec<Segment> {
    let (mut path, mut word) = (Vec::new(), String::new());
    let mut characters = target_path.chars().chain(['.']);
    while let Some(character) = characters.next() {
        match character {
            '\\' => word.extend(characters.next()),
            ']' => path.extend(std::mem::take(&mut word).parse().map(Segment::Index)),
            '.' | '[' if word.is_empty() => {}
            '.' | '[' => path.push(Segment::Key(std::mem::take(&mut word))),
            _ => word.push(character),
        }
    }
    path
}

fn flag(target_path: &str, value: &str, is_literal: bool) -> String {
    const QUOTES: [char; 2] = ['\'', '"'];
    let is_quoted = |quote: &char| value.starts_with(*quote) && value.ends_with(*quote);
    if is_literal {
        let escape = |text: String, sign: char| text.replace(sign, &format!("\\{sign}"));
        let escaped = "\\,[]{}".chars().fold(value.to_owned(), escape);
        format!("--set-string={target_path}={escaped}")
    } else if QUOTES.iter().any(is_quoted) {
        format!("--set-string={target_path}={}", value.trim_matches(QUOTES))
    } else {
        format!("--set={target_path}={value}")
    }
}
