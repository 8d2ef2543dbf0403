//! Cases: settings, a cluster, some requests, and the findings that each must give.

mod compare;
mod coverage;
mod format;
mod run;
mod step;
#[cfg(test)]
mod tests;
mod world;

use fleetwarden_manifests::ReadError;
use fleetwarden_manifests::read::{self, ErrorAt, SourceText};
use fleetwarden_rules::{PolicyName, Timestamp};

pub use self::coverage::RuleCoverage;
use self::format::CaseFile;
pub use self::run::{Call, CaseOutcome, StepInput, StepOutcome};
use self::step::CaseStep;
use crate::Cluster;

/// 2026-01-01T00:00:00Z.
const DEFAULT_NOW: Timestamp = Timestamp::from_unix(1_767_225_600);

/// A function that reads a file which a case names, by a path relative to the case.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// One case, ready to run.
#[derive(Clone, Debug)]
pub struct Case {
    /// What the case shows, in one line.
    pub title: String,
    /// The policy under test.
    pub policy: PolicyName,
    /// The tags by which tools select cases.
    pub tags: Vec<String>,
    settings: Option<String>,
    now: Timestamp,
    cluster: Cluster,
    steps: Vec<CaseStep>,
}

impl Case {
    /// Reads a case file, and checks its settings. `files` gives those that the case names.
    ///
    /// ```
    /// let yaml = b"
    /// title: A budget must allow an eviction
    /// policy: ha-pdb
    /// steps:
    ///   - audit:
    ///       apiVersion: policy/v1
    ///       kind: PodDisruptionBudget
    ///       metadata: {name: web}
    ///       spec: {maxUnavailable: 0, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {}}
    ///     expect: [{rule: blocks-drain, level: deny}]
    /// ";
    /// let case = fleetwarden_check::Case::read(yaml, &|_| Err("no such file".to_owned()))?;
    /// assert_eq!(case.run().failures(), [""; 0]);
    /// # Ok::<(), fleetwarden_manifests::ReadError>(())
    /// ```
    pub fn read(bytes: &[u8], files: ReadFile<'_>) -> Result<Self, ReadError> {
        let text = SourceText::decode(bytes)?;
        Self::from_text(&text, files).map_err(|error| text.error(error))
    }

    /// The policy's settings, as JSON.
    pub fn settings(&self) -> &str {
        self.settings.as_deref().unwrap_or("{}")
    }

    /// Whether the case has settings, from its file or from [`Self::with_settings`].
    pub fn has_settings(&self) -> bool {
        self.settings.is_some()
    }

    /// The same case under other settings, given as JSON.
    pub fn with_settings(self, settings: &str) -> Self {
        let settings = Some(settings.to_owned());
        Self { settings, ..self }
    }

    fn from_text(text: &SourceText, files: ReadFile<'_>) -> Result<Self, ErrorAt> {
        let document = read::single_document(text)?;
        let file: CaseFile<'_> = document.parse(document.json())?;
        if file.steps.is_empty() {
            return Err(ErrorAt::new(document.start(), "a case needs a step"));
        }
        let settings = file.settings.map_or("{}", |settings| settings.get());
        file.policy.load(settings).map_err(|error| {
            let offset = document.source_of_field(settings, error.path());
            ErrorAt::new(offset, format!("invalid settings: {error}"))
        })?;
        let mut cluster = Cluster::default();
        for json in file.cluster.iter().map(|object| object.get()) {
            let object = step::object(document.parse(json)?, files);
            let object = object.map_err(|cause| ErrorAt::new(document.source_of(json), cause))?;
            cluster.store(&step::with_defaults(object));
        }
        let steps = file.steps.iter().map(|step| {
            let offset = document.source_of(step.get());
            CaseStep::new(
                document.parse(step.get())?,
                text.position(offset).line,
                files,
            )
            .map_err(|cause| ErrorAt::new(offset, cause))
        });
        Ok(Self {
            steps: steps.collect::<Result<_, _>>()?,
            title: file.title,
            policy: file.policy,
            tags: file.tags,
            settings: file.settings.map(|settings| settings.get().to_owned()),
            now: file.now.map_or(DEFAULT_NOW, |time| time.0),
            cluster,
        })
    }
}
