//! Finds the values file, patch or substitution that gave a rendered field its value.
//!
//! No renderer tells this. So a place counts only if it has the rendered value under a key that
//! fits the field, and where two places fit as well, none is named.

use std::sync::Arc;

use fleetwarden_rules::placeholder;
use serde_json::Value;

use super::origin::{Origin, SourceFile, Trace};
use super::{Located, SourceValue};
use crate::location::Location;
use crate::object::{as_text, text};
use crate::vars::Vars;

/// A shorter string may be part of a name by chance.
const MIN_PART_LEN: usize = 3;

/// Something beside an object's own source that can set its fields.
#[derive(Clone, Debug)]
pub enum Setter {
    /// A chart's values file.
    ValuesFile(Arc<SourceFile>),
    /// A chart's values inside another object, as a mapping or as a string of YAML.
    Values(SourceValue),
    /// One value of a chart, as an Application's `{name, value}`.
    Parameter(SourceValue),
    /// A file of strategic merge patches.
    Patch(Arc<SourceFile>),
    /// The values of placeholders, and the values that win over them.
    Variables(SourceValue, Vars),
}

/// How well a key of the values fits a field, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// The key's string is the field's.
    Value,
    /// The key is named after the field, or the field's line of the template has its name.
    Key,
    /// The field's line of the template has the key's whole path.
    Path,
}

/// A field that a chart has rendered.
struct ChartField<'a> {
    key: &'a str,
    value: &'a str,
    /// The field's line, if the template is known and has one for it.
    line: Option<String>,
}

impl Located {
    /// The object as it was written, to make a [`Setter`] of a part of it.
    pub fn source(&self) -> SourceValue {
        self.written.without_output()
    }

    /// Adds what may have set the fields of a traced object. Each overrides those before it.
    pub fn add_setters(&mut self, setters: &Arc<[Setter]>) {
        if let Some(trace) = self.written.trace.as_mut().filter(|_| !setters.is_empty()) {
            Arc::make_mut(trace).setters.push(setters.clone());
        }
    }
}

impl SourceValue {
    /// Whether [`Self::set_at`] can find anything.
    pub fn has_setters(&self) -> bool {
        (self.trace.as_ref()).is_some_and(|trace| !trace.setters.is_empty())
    }

    /// The places, outside the value's own source, that gave a field its value.
    pub fn set_at(&self, field: &str) -> Vec<Location> {
        let Some(trace) = self.trace.as_ref().filter(|_| self.has_setters()) else {
            return Vec::new();
        };
        let value = self.field(field).map(serde_json::from_str::<Value>);
        let Some(Ok(value)) = value else {
            return Vec::new();
        };
        let (path, rendered) = (trace.path_of(field), as_text(&value));
        let substituted = trace.substitutions_in(&rendered);
        match &trace.origin {
            _ if !substituted.is_empty() => substituted,
            Origin::Manifest(_) if trace.is_as_written(&path, self.field(field)) => Vec::new(),
            Origin::Manifest(_) => Vec::from_iter(trace.patch_of(&path, self.field(field))),
            Origin::Template(..) | Origin::NamedAt(_) => {
                (trace.values_of(&path, &rendered)).unwrap_or_default()
            }
        }
    }

    /// Where one of these values or variables really comes from, since its object may be rendered too.
    fn follow(&self, field: &str) -> Vec<Location> {
        let further = self.set_at(field);
        let is_own = (self.trace.as_ref()).is_none_or(|trace| {
            !matches!(trace.origin, Origin::Manifest(_))
                || trace.is_as_written(&trace.path_of(field), self.field(field))
        });
        match further.is_empty() && is_own {
            true => vec![self.locate(field)],
            false => further,
        }
    }
}

impl Trace {
    fn setters_from_last(&self) -> impl Iterator<Item = &Setter> {
        self.setters.iter().flat_map(|group| group.iter()).rev()
    }

    /// Whether the object's manifest has this JSON at a path, or has YAML in a string around it.
    fn is_as_written(&self, path: &str, json: Option<&str>) -> bool {
        let Origin::Manifest(file) = &self.origin else {
            return false;
        };
        file.source_of(&self.object).is_some_and(|source| {
            let around = source.field(&self.path_of(""));
            source.field(path) == json || around.is_some_and(|around| around.starts_with('"'))
        })
    }

    fn substitutions_in(&self, mut rendered: &str) -> Vec<Location> {
        let mut places = Vec::new();
        while let Some((_, inside, after)) = placeholder::split_first(rendered) {
            let name = inside.split([':', '=']).next().unwrap_or(inside);
            let found = self.setters_from_last().find_map(|setter| match setter {
                Setter::Variables(variables, given) if given.get(name).is_none() => {
                    variables.field(name).map(|_| variables.follow(name))
                }
                _ => None,
            });
            places.extend(found.into_iter().flatten());
            rendered = after;
        }
        places
    }

    fn patch_of(&self, path: &str, json: Option<&str>) -> Option<Location> {
        self.setters_from_last().find_map(|setter| {
            let Setter::Patch(file) = setter else {
                return None;
            };
            let patch = file.source_of(&self.object)?;
            let name: String = serde_json::from_str(patch.field("metadata.name")?).ok()?;
            (self.object.name.contains(&name) && patch.field(path) == json)
                .then(|| patch.locate(path))
        })
    }

    fn values_of(&self, path: &str, value: &str) -> Option<Vec<Location>> {
        let key = path.rsplit('.').next().unwrap_or(path);
        let line = self
            .template_line(path)
            .filter(|line| line.starts_with(&format!("{key}:")));
        if line.as_ref().is_some_and(|line| !line.contains("{{")) {
            return None;
        }
        let field = ChartField { key, value, line };
        let mut candidates = Vec::new();
        for (age, setter) in self.setters_from_last().enumerate() {
            let Some((holder, leaves)) = setter.leaves() else {
                continue;
            };
            for (path, value) in leaves {
                let place = match setter {
                    Setter::Parameter(_) => "value".to_owned(),
                    _ => path.clone(),
                };
                let fit = field.fit(&path, &value);
                candidates.extend(fit.map(|fit| (fit, age, holder.clone(), place)));
            }
        }
        let best = candidates.iter().map(|(fit, ..)| *fit).max()?;
        let mut fitting = candidates.into_iter().filter(|(fit, ..)| *fit == best);
        let (_, age, holder, place) = fitting.next()?;
        let has_rival = fitting.next().is_some_and(|(_, other, ..)| other == age);
        (!has_rival).then(|| holder.follow(&place))
    }

    fn template_line(&self, path: &str) -> Option<String> {
        let Origin::Template(file, index) = &self.origin else {
            return None;
        };
        let location = file.in_template(&self.object.kind, *index, path, false)?;
        let content = String::from_utf8_lossy(file.bytes());
        let line = content.lines().nth(location.line()?.checked_sub(1)?)?;
        Some(line.trim().to_owned())
    }
}

impl Setter {
    /// What holds a chart's values, with the path and the value of each scalar among them.
    fn leaves(&self) -> Option<(SourceValue, Vec<(String, Value)>)> {
        let holder = match self {
            Self::ValuesFile(file) => file.objects().first()?.written.clone(),
            Self::Values(yaml) if yaml.json().starts_with('"') => yaml.embedded().ok()?,
            Self::Values(holder) | Self::Parameter(holder) => holder.clone(),
            Self::Patch(_) | Self::Variables(..) => return None,
        };
        let (values, mut leaves) = (serde_json::from_str(holder.json()).ok()?, Vec::new());
        match self {
            Self::Parameter(_) => {
                leaves.push((text(&values, "/name").to_owned(), values["value"].clone()));
            }
            _ => add_leaves(String::new(), values, &mut leaves),
        }
        Some((holder, leaves))
    }
}

fn add_leaves(path: String, value: Value, leaves: &mut Vec<(String, Value)>) {
    match value {
        Value::Object(fields) => {
            let dot = if path.is_empty() { "" } else { "." };
            for (key, field) in fields {
                add_leaves(format!("{path}{dot}{key}"), field, leaves);
            }
        }
        Value::Array(items) => {
            for (index, item) in items.into_iter().enumerate() {
                add_leaves(format!("{path}[{index}]"), item, leaves);
            }
        }
        scalar => leaves.push((path, scalar)),
    }
}

impl ChartField<'_> {
    fn fit(&self, path: &str, value: &Value) -> Option<Fit> {
        let (written, key) = (as_text(value), path.rsplit('.').next().unwrap_or(path));
        let is_part = value.is_string() && written.len() >= MIN_PART_LEN;
        let may_be_used = written == self.value
            || (is_part && self.value.contains(&written))
            || placeholder::is_open(&written);
        // `replicaCount` is named after `replicas`.
        let is_named_after = key.starts_with(self.key.trim_end_matches('s'));
        if !may_be_used {
            None
        } else if self.line_mentions(&format!(".Values.{path}")) {
            Some(Fit::Path)
        } else if self.line_mentions(&format!(".{key}")) {
            Some(Fit::Key)
        } else if written != self.value {
            None
        } else if is_named_after && !self.line_mentions(".Values") {
            Some(Fit::Key)
        } else {
            is_part.then_some(Fit::Value)
        }
    }

    fn line_mentions(&self, reference: &str) -> bool {
        let goes_on = |letter: char| letter.is_alphanumeric() || letter == '_';
        let line = self.line.as_deref().unwrap_or_default();
        (line.split(reference).skip(1)).any(|after| !after.starts_with(goes_on))
    }
}
