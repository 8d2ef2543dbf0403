//! Tells a chart that is broken from one that fails for lack of something that we do not have.

use std::borrow::Cow;
use std::path::Path;

use fleetwarden_rules::placeholder;

use super::{Release, actions, text_files};
use crate::render::outcome::{Failure, Gap};
use crate::render::secrets;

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
    /// chart's `copy` lacks.
    pub(super) fn explain(&self, failure: Failure, copy: &Path, gaps: &[Gap]) -> Failure {
        let Failure::Broken(message) = failure else {
            return failure;
        };
        let phase = Phase::of(&message);
        if phase != Phase::ParsingTemplates && self.has_placeholder() {
            return Failure::NotJudged(
                "its chart fails while its values hold a placeholder; give --var".into(),
            );
        }
        let failure = Failure::Broken(secrets::without_secrets(&message, &self.all_values(copy)));
        match phase {
            Phase::RunningTemplates => failure.unless_for(gaps),
            Phase::ReadingOutput if may_read_values_of(copy, gaps, &message) => {
                failure.unless_for(gaps)
            }
            _ => failure,
        }
    }

    fn has_placeholder(&self) -> bool {
        let values = self.values.iter().map(|file| String::from_utf8_lossy(file));
        let mut given = values.chain(self.flags.iter().chain(&self.name).map(Cow::from));
        given.any(|text| placeholder::is_open(&text))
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

/// Whether the template that a message names may have printed bad YAML for lack of the default values
/// of a dependency.
fn may_read_values_of(copy: &Path, gaps: &[Gap], message: &str) -> bool {
    actions::behind(copy, message).iter().any(|action| {
        let is_read = |gap: &Gap| gap.values_key.is_empty() || reads(action, &gap.values_key);
        action.contains(".Subcharts") || gaps.iter().any(is_read)
    })
}

fn reads(action: &str, key: &str) -> bool {
    ['.', '"']
        .iter()
        .any(|sign| action.contains(&format!("{sign}{key}")))
}
