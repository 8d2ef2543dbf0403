//! What was read from the files that are judged together.

mod doubts;
mod duplicates;
mod latest;
mod near_miss;
mod reach;

use std::collections::HashSet;
use std::sync::Arc;

use fleetwarden_rules::kubernetes::ObjectId;
use serde_json::Value;

pub use self::doubts::Doubts;
pub use self::duplicates::Applied;
pub use self::latest::LatestVersion;
pub use self::reach::{BlindSpot, Reach, Remote};
use crate::problem::Problem;
use crate::source::SourceValue;
use crate::unjudged::{Reason, Unjudged};

/// The contents of the files that are judged together.
#[derive(Debug, Default)]
pub struct Inputs {
    /// The objects, in the order in which they were read.
    pub manifests: Vec<Manifest>,
    /// The admission requests, and the adapters' reports that come with their resource.
    pub requests: Vec<RecordedRequest>,
    /// The events of recorded watches.
    pub events: Vec<WatchEvent>,
    /// The task configs of HyperFleet's adapters.
    pub tasks: Vec<TaskFile>,
    /// The adapters' reports that come without their resource.
    pub reports: Vec<BareReport>,
    /// What could not be read.
    pub problems: Vec<Problem>,
    /// What the input that could not be read may hold.
    pub doubts: Doubts,
    /// What was read, but cannot be checked by any rule.
    pub unjudged: Vec<Unjudged>,
    /// What was left out on purpose, and may hold a budget.
    pub blind_spots: Vec<BlindSpot>,
    /// How many files in folders were not about Kubernetes objects.
    pub skipped: usize,
    /// Whether a file that the user named holds a request or a watch event. The objects then only
    /// stand for the cluster.
    pub has_named_writes: bool,
    /// The objects that deploy others, such as HelmReleases, whose output was rendered.
    pub rendered: HashSet<ObjectId>,
    /// The budgets that other targets bring to the same cluster.
    pub neighbours: Vec<Manifest>,
    /// The groups and names of the kinds that the cluster serves, if the objects are a cluster's.
    pub served: Vec<(String, String)>,
}

/// What a file in a folder is to the rest of its repository.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// The file is applied as it stands.
    #[default]
    Plain,
    /// The file is in a repository of several targets, which may each have a copy of its objects.
    Deployed,
    /// A kustomization may patch its objects or leave them out, so no fault in them is certain.
    Unsettled,
}

/// An object, as the API server would store it.
#[derive(Debug)]
pub struct Manifest {
    /// The object's kind, namespace and name.
    pub id: ObjectId,
    /// The object without the values of any Secret.
    pub json: Arc<str>,
    /// A hash of the object with those values, so that two definitions can still be told apart.
    pub(crate) secrets_hash: Option<u64>,
    /// Whether the name comes from a `generateName`, so that the object replaces no other.
    pub generated: bool,
    /// Whether the object looks like a patch, and so replaces no other.
    pub partial: bool,
    /// The role of the object's file.
    pub role: Role,
    /// The cluster that a wrapper, such as a ManifestWork, sends the object to.
    pub cluster: Option<Arc<Remote>>,
    /// The object as it was written.
    pub written: SourceValue,
}

/// An admission request, or an adapter's report.
#[derive(Debug)]
pub struct RecordedRequest {
    /// The request without the values of any Secret.
    pub json: String,
    /// Whether the request is an adapter's report.
    pub is_report: bool,
    /// The namespace of the request's object.
    pub namespace: String,
    /// The request as it was written.
    pub written: SourceValue,
}

/// One event of a recorded watch.
#[derive(Debug)]
pub struct WatchEvent {
    /// The object after the event.
    pub version: Manifest,
    /// Whether the event is the object's removal.
    pub deleted: bool,
}

/// An adapter's task config.
#[derive(Debug)]
pub struct TaskFile {
    /// The ConfigMap that holds the config, if any.
    pub holder: Option<ObjectId>,
    /// The config as it was written.
    pub written: SourceValue,
}

/// A report as an adapter sends it or the API stores it, which does not say what it is about.
#[derive(Debug)]
pub struct BareReport {
    /// The report.
    pub report: Value,
    /// The resource that a dry run read.
    pub resource: Option<Value>,
    /// The report as it was written or, in a trace, the request that sent it.
    pub written: SourceValue,
}

impl Inputs {
    /// Records a problem that kept `text` from being read. `None` means that the lost text is
    /// unknown.
    pub fn lose(&mut self, text: Option<&str>, problem: Problem) {
        self.doubts.add_unread(text, &problem);
        self.problems.push(problem);
    }
}

impl Manifest {
    /// The entry that lists this object as not judged.
    pub fn unjudged(&self, reason: Reason) -> Unjudged {
        Unjudged {
            object: self.id.clone(),
            location: self.written.locate(""),
            reason,
        }
    }
}

impl RecordedRequest {
    /// The request, parsed.
    pub fn request(&self) -> Value {
        serde_json::from_str(&self.json).unwrap_or_default()
    }
}
