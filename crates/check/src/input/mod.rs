//! The files of one run, and the objects and requests in them.

mod adapter;
mod bulk;
mod classify;
mod duplicates;
mod encrypted;
mod kept;
mod latest;
mod located;
mod near_miss;
mod origin;
mod packed;
mod source;
mod stream;
#[cfg(test)]
mod tests;
mod unread;
pub(crate) mod validate;
mod vars;
mod wrappers;

use std::collections::HashSet;
use std::sync::Arc;

use fleetwarden_rules::kubernetes::kinds::POD_DISRUPTION_BUDGET;
use serde_json::Value;

pub use self::bulk::Bulk;
pub(crate) use self::bulk::drop_managed_fields;
pub use self::classify::KUSTOMIZATION_FILES;
pub use self::encrypted::is_encrypted;
pub use self::latest::LatestVersion;
pub use self::located::{Located, Reach};
pub use self::origin::{Origin, SourceFile};
use self::source::Source;
pub(crate) use self::source::SourceValue;
pub use self::stream::LARGE_INPUT_BYTES;
use self::unread::Doubts;
pub use self::vars::Vars;
pub(crate) use self::wrappers::Remote;
use crate::adapter::{BareReport, Stored, TaskFile};
use crate::read::{
    self, Dialect, ErrorAt, MAX_INPUT_BYTES, MAX_OBJECTS, MAX_PACKED_BYTES, MAX_VALUES, Part,
    Piece, Share, SourceText, TOO_LARGE, TOO_MANY_OBJECTS, TOO_MANY_VALUES, TOO_MUCH_PACKED,
    UNRENDERED,
};
use crate::report::{Location, Problem, Reason, Unjudged};
use crate::{ObjectId, Position};

/// Every file that we judge has one of these words.
const SIGNS: [&str; 4] = ["apiVersion", "kind", "post_actions", "observed_generation"];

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
    /// What the input that could not be read may hold.
    pub(crate) doubts: Doubts,
    pub(crate) tasks: Vec<TaskFile>,
    pub(crate) reports: Vec<BareReport>,
    /// What adapters' reports are about, where they do not say.
    pub stored: Stored,
    /// The values for the placeholders in what is added from now on.
    pub vars: Vars,
    /// Whether the report is to keep the objects, for a [`Revision`](crate::Revision).
    pub keeps_objects: bool,
    /// What is dropped from the items of a large dump. With none, they stay whole.
    pub bulk: Option<Bulk>,
    /// The role of the file being read.
    role: Role,
    /// Whether the text being read is an item of a large dump, or an object of a cluster.
    is_reading_item: bool,
    /// Whether a file that the user named holds a request or a watch event.
    pub(crate) has_named_writes: bool,
    /// The objects that deploy others, and that are seen to.
    pub(crate) rendered: HashSet<ObjectId>,
    /// The budgets of other targets for the same cluster.
    pub(crate) neighbours: Vec<Manifest>,
    /// The groups and names of the kinds that the cluster serves, if there is one.
    pub(crate) served: Vec<(String, String)>,
    encrypted: usize,
    /// How many bytes and values are held.
    load: (usize, usize),
    /// How many bytes the packed objects take, which are no part of that load.
    packed_bytes: usize,
    /// Whether a problem says that a limit is passed.
    has_stopped: bool,
}

/// What a file in a folder is to the rest of its repository.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// Nothing: it is applied as it stands.
    #[default]
    Plain,
    /// It is in a repository of several targets, which may each have a copy of its objects.
    Deployed,
    /// One may patch its objects or leave them out, so no fault in them is certain.
    Unsettled,
}

/// Something unread that may bring a budget.
#[derive(Clone, Debug)]
pub(crate) struct BlindSpot {
    pub cluster: Option<Arc<Remote>>,
    pub reach: Reach,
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
    pub role: Role,
    /// Where a wrapper sends it; none if it stays.
    pub cluster: Option<Arc<Remote>>,
    pub written: SourceValue,
}

/// An admission request, or an adapter's report.
#[derive(Debug)]
pub(crate) struct RecordedRequest {
    pub json: String,
    pub is_report: bool,
    pub namespace: String,
    pub written: SourceValue,
}

/// One version of an object in a recorded watch.
#[derive(Debug)]
pub(crate) struct WatchEvent {
    pub version: Manifest,
    pub deleted: bool,
}

impl RecordedRequest {
    pub fn request(&self) -> Value {
        serde_json::from_str(&self.json).unwrap_or_default()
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
            doubts: Doubts::default(),
            tasks: Vec::new(),
            reports: Vec::new(),
            stored: Stored::default(),
            vars: Vars::default(),
            keeps_objects: false,
            bulk: None,
            role: Role::Plain,
            is_reading_item: false,
            has_named_writes: false,
            rendered: HashSet::new(),
            neighbours: Vec::new(),
            served: Vec::new(),
            encrypted: 0,
            load: (0, 0),
            packed_bytes: 0,
            has_stopped: false,
        }
    }

    /// Adds a file that the user named. It must hold an object or a request.
    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        self.add_named_piece(name, Piece::whole(bytes));
    }

    fn add_named_piece(&mut self, name: &str, piece: Piece<'_>) {
        let before = (self.requests.len(), self.events.len());
        if !self.read(name, piece, false) {
            self.add_problem(name, "there is no Kubernetes object in this input");
        }
        let mut requests = self.requests.iter().skip(before.0);
        self.has_named_writes |= self.events.len() > before.1 || requests.any(|it| !it.is_report);
    }

    /// Adds a file that was found in a folder. If it is not about Kubernetes objects, it is
    /// skipped and counted. In a repository, a template is listed as not judged. Tells whether it was used.
    pub fn add_found(&mut self, name: &str, bytes: &[u8], role: Role) -> bool {
        self.add_found_piece(name, Piece::whole(bytes), role)
    }

    fn add_found_piece(&mut self, name: &str, piece: Piece<'_>, role: Role) -> bool {
        self.role = role;
        let before = (self.manifests.len(), self.problems.len());
        let doubts = self.doubts.clone();
        let used = self.read(name, piece, true);
        self.role = Role::Plain;
        let mut problems = self.problems.iter().skip(before.1);
        let template = problems.find(|it| it.cause == UNRENDERED && role != Role::Plain);
        if let Some(template) = template.cloned() {
            self.manifests.truncate(before.0);
            self.problems.truncate(before.1);
            self.doubts = doubts;
            let has_budget =
                memchr::memmem::find(piece.bytes, POD_DISRUPTION_BUDGET.name.as_bytes()).is_some();
            let reach = Vec::from_iter(has_budget.then(Reach::default));
            self.leave_unrendered(
                ObjectId::of_file(name),
                template.location,
                "it is a template",
                reach,
            );
        }
        self.skipped += usize::from(!used);
        used
    }

    /// Counts a file that is no manifest by its place, such as a patch or a chart's template.
    pub fn skip(&mut self) {
        self.skipped += 1;
    }

    /// Records that a file or folder could not be read.
    pub fn add_problem(&mut self, name: &str, cause: &str) {
        self.lose(None, Problem::new(Location::in_file(name, None), cause));
    }

    /// Tells whether the file gave anything: an object, a request or a problem.
    fn read(&mut self, name: &str, piece: Piece<'_>, found: bool) -> bool {
        let bytes = piece.bytes;
        if self.is_full() {
            self.stop_at_limit(Location::in_file(name, None));
            return true;
        }
        if is_encrypted(bytes) {
            self.leave_encrypted(Location::in_file(name, None));
            return true;
        }
        let text = match SourceText::decode(bytes) {
            Ok(text) => Arc::new(text.after_lines(piece.lines_before)),
            Err(mut error) => {
                error.position.line += piece.lines_before;
                return self.undecodable(name, error.position, &error.cause);
            }
        };
        let name: Arc<str> = name.into();
        let before = self.count();
        let mut allowance = read::alias_allowance(&text);
        let mut non_objects = Vec::new();
        // Other tools' files may be templates, or in a YAML of their own.
        let may_be_ours =
            self.role == Role::Plain || SIGNS.iter().any(|it| text.as_str().contains(it));
        let load = self.load;
        self.load.0 += bytes.len();
        for part in Part::split(text.as_str()) {
            let source = Source::new(&name, &text, part.helm_source());
            match part.read(Dialect::Kubectl, &mut allowance) {
                Ok(documents) => {
                    let is_lone_item = piece.share == Share::Item && documents.len() == 1;
                    for document in documents {
                        let written = SourceValue::new(&source, document);
                        self.load.1 += written.size();
                        if is_lone_item {
                            self.classify_item(written, found, &mut non_objects, load);
                        } else {
                            self.classify(written, found, &mut non_objects);
                        }
                    }
                }
                Err(ErrorAt { at, cause }) if may_be_ours => {
                    let problem = Problem::new(source.locate(at), &cause);
                    if [UNRENDERED, TOO_MANY_OBJECTS, TOO_MANY_VALUES].contains(&&*cause) {
                        self.lose(text.as_str().get(part.start..), problem);
                        break;
                    }
                    self.lose(Some(part.text), problem);
                }
                Err(_) => {}
            }
            if self.is_full() {
                self.stop_at_limit(source.locate(part.start));
                return true;
            }
            if non_objects.len() > MAX_OBJECTS {
                let problem = Problem::new(source.locate(part.start), TOO_MANY_OBJECTS);
                self.lose(None, problem);
                return true;
            }
        }
        let used = self.count() > before || piece.share != Share::Whole;
        if used {
            // Among objects, anything else is a mistake: kubectl would stop at it.
            let cause = "this is not a Kubernetes object: it needs apiVersion, kind and metadata";
            for written in &non_objects {
                self.refuse(written, "", cause);
            }
            return true;
        }
        self.load = load;
        // A shell's glob names a tool's config along with the manifests beside it.
        let configs = non_objects.iter().filter(|_| !found).filter_map(|written| {
            Some(Unjudged {
                object: ObjectId::named(classify::kind_of_config(written.json())?, ""),
                location: written.locate(""),
                reason: Reason::NoRule,
            })
        });
        let listed = self.unjudged.len();
        self.unjudged.extend(configs);
        self.unjudged.len() > listed
    }

    /// Classifies an item of a dump. If it is one plain object, that is packed, and the load goes back
    /// to what it was before the item.
    fn classify_item(
        &mut self,
        item: SourceValue,
        found: bool,
        non_objects: &mut Vec<SourceValue>,
        earlier_load: (usize, usize),
    ) {
        let (count, manifests) = (self.count(), self.manifests.len());
        self.is_reading_item = true;
        self.classify(item.clone(), found, non_objects);
        self.is_reading_item = false;
        if self.count() == count + 1
            && let Some(manifest) = self.manifests.get_mut(manifests)
            && manifest.written.is_within(&item)
        {
            self.packed_bytes += manifest.written.pack() + manifest.json.len();
            self.load = earlier_load;
        }
    }

    fn undecodable(&mut self, name: &str, position: Position, cause: &str) -> bool {
        let location = Location::in_file(name, Some(position));
        self.lose(None, Problem::new(location, cause));
        true
    }

    fn count(&self) -> usize {
        let objects = self.manifests.len() + self.requests.len() + self.events.len();
        objects + self.tasks.len() + self.reports.len() + self.problems.len() + self.encrypted
    }

    /// Whether a limit is passed. Nothing more is then read.
    fn is_full(&self) -> bool {
        self.passed_limit().is_some()
    }

    /// The cause that names the limit which is passed, if one is.
    fn passed_limit(&self) -> Option<&'static str> {
        let limits = [
            (self.load.0 > MAX_INPUT_BYTES, TOO_LARGE),
            (self.load.1 > MAX_VALUES, TOO_MANY_VALUES),
            (self.packed_bytes > MAX_PACKED_BYTES, TOO_MUCH_PACKED),
            (self.count() > MAX_OBJECTS, TOO_MANY_OBJECTS),
        ];
        let mut passed = limits.into_iter().filter(|(is_passed, _)| *is_passed);
        passed.next().map(|(_, cause)| cause)
    }

    /// Records the first place at which a limit kept something from being read.
    fn stop_at_limit(&mut self, location: Location) {
        if let Some(cause) = self.passed_limit().filter(|_| !self.has_stopped) {
            self.has_stopped = true;
            self.lose(None, Problem::new(location, cause));
        }
    }
}
