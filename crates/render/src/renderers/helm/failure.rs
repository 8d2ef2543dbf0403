//! Tells a chart that is broken from one that fails for lack of something that we do not have.

use std::borrow::Cow;
use std::path::Path;

use fleetwarden_manifests::Located;
use fleetwarden_rules::placeholder;
use serde_json::Value;

use super::{Release, actions, text_files};
use crate::renderers::outcome::{Failure, Gap, Rendered};
use crate::renderers::secrets;

/// This replaces each placeholder, to tell whether a chart fails without them too.
const STAND_IN: &str = "x";

/// How far helm had come when it failed.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    LoadingFiles,
    ParsingTemplates,
    RunningTemplates,
    ReadingOutput,
}

impl Phase {
    fn of(message: &str) -> Self {
        let says = |words: &[&str]| words.iter().any(|words| message.contains(words));
        // A template that runs may parse another, or YAML, and then has those words too.
        if says(&["executing \"", "execution error"]) {
            Self::RunningTemplates
        } else if says(&["YAML parse error", "in its output"]) {
            Self::ReadingOutput
        } else if says(&["parse error"]) {
            Self::ParsingTemplates
        } else {
            Self::LoadingFiles
        }
    }
}

impl Release {
    /// What a failure of helm means, with no value in it. `gaps` are the dependencies that the
    /// chart's `copy` lacks, and `template` renders that copy again.
    pub(super) fn explain(
        &self,
        failure: Failure,
        copy: &Path,
        gaps: &[Gap],
        template: impl Fn(&Self) -> Rendered,
    ) -> Failure {
        let Failure::Broken(message) = failure else {
            return failure;
        };
        if Phase::of(&message) == Phase::ParsingTemplates || !self.has_placeholder() {
            return self.classify(&message, copy, gaps);
        }
        let plain = self.with_stand_ins();
        match template(&plain) {
            Err(Failure::Broken(again)) if !self.may_refuse_stand_in(copy, &again) => {
                match Phase::of(&again) {
                    // A stand-in may have spoilt the values, so the first message is the true one.
                    Phase::LoadingFiles => self.classify(&message, copy, gaps),
                    _ => plain.classify(&again, copy, gaps),
                }
            }
            Ok(_) | Err(Failure::Broken(_)) => Failure::NotJudged(
                "its chart fails while its values hold a placeholder; give --var".into(),
            ),
            Err(failure) => failure,
        }
    }

    /// Classifies a failure that no placeholder explains.
    fn classify(&self, message: &str, copy: &Path, gaps: &[Gap]) -> Failure {
        let failure = Failure::Broken(secrets::without_secrets(message, &self.all_values(copy)));
        match Phase::of(message) {
            Phase::RunningTemplates => failure.unless_caused_by(gaps),
            Phase::ReadingOutput if may_read_values_of(copy, gaps, message) => {
                failure.unless_caused_by(gaps)
            }
            _ => failure,
        }
    }

    fn has_placeholder(&self) -> bool {
        let values = self.values.iter().map(|file| String::from_utf8_lossy(file));
        let mut given = values.chain(self.flags.iter().chain(&self.name).map(Cow::from));
        given.any(|text| placeholder::is_open(&text))
    }

    fn with_stand_ins(&self) -> Self {
        let mut plain = self.clone();
        for file in &mut plain.values {
            *file = with_stand_ins(&String::from_utf8_lossy(file)).into();
        }
        for text in plain.flags.iter_mut().chain(&mut plain.name) {
            *text = with_stand_ins(text);
        }
        plain
    }

    /// Whether the failing template reads a key that holds a placeholder. The template may accept
    /// only certain values there.
    fn may_refuse_stand_in(&self, copy: &Path, message: &str) -> bool {
        if Phase::of(message) != Phase::RunningTemplates {
            return false;
        }
        let mut keys = Vec::new();
        for document in self
            .values
            .iter()
            .flat_map(|file| Located::read("", file).0)
        {
            add_open_keys("", &document.value, &mut keys);
        }
        let set = self.flags.iter().filter(|flag| placeholder::is_open(flag));
        let paths = set.filter_map(|flag| flag.split('=').nth(1));
        keys.extend(
            paths
                .filter_map(|path| path.rsplit('.').next()?.split('[').next())
                .map(String::from),
        );
        let is_read = |action: &String| keys.iter().any(|key| reads(action, key));
        actions::reachable(copy, message).iter().any(is_read)
    }

    /// All that the chart could put into a Secret.
    fn all_values(&self, copy: &Path) -> Vec<String> {
        let given = self
            .values
            .iter()
            .flat_map(|file| secrets::all_values(file));
        let set = self
            .flags
            .iter()
            .filter_map(|flag| flag.splitn(3, '=').nth(2));
        let written =
            text_files(copy).flat_map(|(path, text)| match path.ends_with("values.yaml") {
                true => secrets::all_values(text.as_bytes()),
                false => secrets::in_template(text.as_bytes()),
            });
        given.chain(set.map(String::from)).chain(written).collect()
    }
}

fn with_stand_ins(text: &str) -> String {
    let mut plain = String::new();
    for mut line in text.split_inclusive('\n') {
        while let Some((before, _, after)) = placeholder::split_first(line) {
            plain.extend([before, STAND_IN]);
            line = after;
        }
        plain += line;
    }
    plain
}

/// Adds the innermost key of each value that holds a placeholder.
fn add_open_keys(key: &str, value: &Value, keys: &mut Vec<String>) {
    match value {
        Value::String(text) if placeholder::is_open(text) => keys.push(key.to_owned()),
        Value::Array(items) => {
            for item in items {
                add_open_keys(key, item, keys);
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                add_open_keys(key, field, keys);
            }
        }
        _ => {}
    }
}

/// Whether the template that a message names may have printed bad YAML for lack of the default values
/// of a dependency.
fn may_read_values_of(copy: &Path, gaps: &[Gap], message: &str) -> bool {
    actions::reachable(copy, message).iter().any(|action| {
        let is_read = |gap: &Gap| gap.values_key.is_empty() || reads(action, &gap.values_key);
        action.contains(".Subcharts") || gaps.iter().any(is_read)
    })
}

fn reads(action: &str, key: &str) -> bool {
    ['.', '"']
        .iter()
        .any(|sign| action.contains(&format!("{sign}{key}")))
}
