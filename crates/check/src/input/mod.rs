//! The files of one run, and the objects and requests in them.

mod adapter;
mod classify;
mod duplicates;
mod latest;
mod source;
#[cfg(test)]
mod tests;
pub(crate) mod validate;
mod wrappers;

use std::sync::Arc;

use serde_json::Value;

pub use self::latest::LatestVersion;
use self::source::Source;
pub(crate) use self::source::SourceValue;
pub(crate) use self::wrappers::Remote;
use crate::adapter::{BareReport, Stored, TaskFile};
use crate::read::{self, Dialect, ErrorAt, Part, SourceText, UNRENDERED};
use crate::report::{Location, Problem, Unjudged};
use crate::{ObjectId, Position};

/// Files that are judged together.
#[derive(Debug)]
pub struct Inputs {
    namespace: String,
    pub(crate) manifests: Vec<Manifest>,
    pub(crate) requests: Vec<RecordedRequest>,
    pub(crate) events: Vec<WatchEvent>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) skipped: usize,
    /// What cannot be put before any rule.
    pub(crate) unjudged: Vec<Unjudged>,
    pub(crate) blind_spots: Vec<BlindSpot>,
    pub(crate) tasks: Vec<TaskFile>,
    pub(crate) reports: Vec<BareReport>,
    /// What adapters' reports are about, where they do not say.
    pub stored: Stored,
}

/// Something unread that may bring a budget.
#[derive(Clone, Debug)]
pub(crate) struct BlindSpot {
    pub cluster: Option<Arc<Remote>>,
    /// None if it may be any.
    pub namespace: Option<String>,
    pub location: Location,
}

/// An object, as the API server would store it.
#[derive(Debug)]
pub(crate) struct Manifest {
    pub id: ObjectId,
    /// Without the values of any Secret.
    pub json: Arc<str>,
    /// If it had any, a hash of it with them, so that two definitions can still be told apart.
    pub secrets_hash: Option<u64>,
    /// Whether its name is made up from a `generateName`, and so replaces no other object.
    pub generated: bool,
    /// Whether it looks like a patch, and so replaces no other object.
    pub partial: bool,
    /// Where a wrapper sends it; none if it stays.
    pub cluster: Option<Arc<Remote>>,
    pub written: SourceValue,
}

/// An admission request, or an adapter's report.
#[derive(Debug)]
pub(crate) struct RecordedRequest {
    pub request: Value,
    pub written: SourceValue,
}

/// One version of an object in a recorded watch.
#[derive(Debug)]
pub(crate) struct WatchEvent {
    pub version: Manifest,
    pub deleted: bool,
}

impl RecordedRequest {
    pub fn is_report(&self) -> bool {
        crate::request::is_report(&self.request)
    }
}

impl Inputs {
    /// No files yet. Objects that name no namespace will belong to this one.
    pub fn new(namespace: &str) -> Self {
        Self {
            namespace: namespace.to_owned(),
            manifests: Vec::new(),
            requests: Vec::new(),
            events: Vec::new(),
            problems: Vec::new(),
            skipped: 0,
            unjudged: Vec::new(),
            blind_spots: Vec::new(),
            tasks: Vec::new(),
            reports: Vec::new(),
            stored: Stored::default(),
        }
    }

    /// Adds a file that the user named. It must hold an object or a request.
    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        if !self.read(name, bytes, false) {
            self.add_problem(name, "there is no Kubernetes object in this input");
        }
    }

    /// Adds a file that was found in a folder. If it is not about Kubernetes objects, it is
    /// skipped and counted. Tells whether it was used.
    pub fn add_found(&mut self, name: &str, bytes: &[u8]) -> bool {
        let used = self.read(name, bytes, true);
        self.skipped += usize::from(!used);
        used
    }

    /// Records that a file or folder could not be read.
    pub fn add_problem(&mut self, name: &str, cause: &str) {
        self.problems
            .push(Problem::new(Location::in_file(name, None), cause));
    }

    /// Tells whether the file gave anything: an object, a request or a problem.
    fn read(&mut self, name: &str, bytes: &[u8], found: bool) -> bool {
        let text = match SourceText::decode(bytes) {
            Ok(text) => Arc::new(text),
            Err(error) => return self.undecodable(name, error.position, &error.cause),
        };
        let name: Arc<str> = name.into();
        let before = self.count();
        let mut allowance = read::alias_allowance(&text);
        let mut non_objects = Vec::new();
        for part in Part::split(text.as_str()) {
            let source = Source::new(&name, &text, part.helm_source());
            match part.read(Dialect::Kubectl, &mut allowance) {
                Ok(documents) => {
                    for document in documents {
                        self.classify(SourceValue::new(&source, document), found, &mut non_objects);
                    }
                }
                Err(ErrorAt { at, cause }) => {
                    self.problems.push(Problem::new(source.locate(at), &cause));
                    if cause == UNRENDERED {
                        break;
                    }
                }
            }
        }
        let used = self.count() > before;
        if used {
            // Among objects, anything else is a mistake: kubectl would stop at it.
            let cause = "this is not a Kubernetes object: it needs apiVersion, kind and metadata";
            let non_objects = non_objects
                .iter()
                .map(|it| Problem::new(it.locate(""), cause));
            self.problems.extend(non_objects);
        }
        used
    }

    fn undecodable(&mut self, name: &str, position: Position, cause: &str) -> bool {
        self.problems
            .push(Problem::new(Location::in_file(name, Some(position)), cause));
        true
    }

    fn count(&self) -> usize {
        let objects = self.manifests.len() + self.requests.len() + self.events.len();
        objects + self.tasks.len() + self.reports.len() + self.problems.len()
    }
}
