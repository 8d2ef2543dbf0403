//! Reads files, rendered objects and a cluster's objects into [`Inputs`].

mod adapter;
mod classify;
mod encrypted;
mod file;
mod stream;
#[cfg(test)]
mod tests;
mod usage;
mod wrappers;

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::POD_DISRUPTION_BUDGET;

use self::classify::Classifier;
pub use self::encrypted::is_encrypted;
pub use self::stream::LARGE_INPUT_BYTES;
use self::usage::Usage;
use crate::bulk::Bulk;
use crate::inputs::{BlindSpot, Inputs, Reach, Role};
use crate::location::Location;
use crate::problem::Problem;
use crate::read::Piece;
use crate::source::Located;
use crate::unjudged::{Reason, Unjudged};
use crate::vars::Vars;

/// Collects the inputs that are judged together, and holds them to the limits on size.
#[derive(Debug)]
pub struct Reader {
    namespace: String,
    vars: Vars,
    bulk: Option<Bulk>,
    inputs: Inputs,
    usage: Usage,
}

impl Reader {
    /// A reader that puts the objects which name no namespace into this one.
    pub fn new(namespace: &str) -> Self {
        Self {
            namespace: namespace.to_owned(),
            vars: Vars::default(),
            bulk: None,
            inputs: Inputs::default(),
            usage: Usage::default(),
        }
    }

    /// Fills the placeholders in files with these values.
    pub fn with_vars(self, vars: Vars) -> Self {
        Self { vars, ..self }
    }

    /// Sets which fields are dropped from the items of a large dump. With `None` the items stay
    /// whole.
    pub fn dropping(self, bulk: Option<Bulk>) -> Self {
        Self { bulk, ..self }
    }

    /// What has been read so far.
    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// All that was read.
    pub fn finish(self) -> Inputs {
        self.inputs
    }

    /// Adds one last file, as [`Self::add`] does, and finishes.
    pub fn read(mut self, name: &str, bytes: &[u8]) -> Inputs {
        self.add(name, bytes);
        self.finish()
    }

    /// Adds a file that the user named. It must hold an object or a request.
    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        self.add_named_piece(name, Piece::whole(bytes));
    }

    /// Adds a file that was found in a folder, and tells whether it was used. A file that is not
    /// about Kubernetes objects is skipped and counted. In a repository, a template is listed as not
    /// judged.
    pub fn add_found(&mut self, name: &str, bytes: &[u8], role: Role) -> bool {
        self.add_found_piece(name, Piece::whole(bytes), role)
    }

    /// Adds a rendered object. `vars` are those that it was filled with, for the objects inside it.
    pub fn add_rendered(&mut self, object: Located, vars: &Vars) {
        let remaining = vars.after_rendering();
        let mut classifier = Classifier {
            vars: &remaining,
            bulk: None,
            role: Role::Deployed,
            ..self.classifier()
        };
        if !classifier.skip_encrypted(&object.written)
            && let Some(manifest) = classifier.manifest_of(object.value, object.written)
        {
            classifier.vars = vars;
            classifier.add_manifest(manifest);
        }
    }

    /// Adds a budget that another target brings to the same cluster. The budget is not judged, and
    /// a workload that it covers is listed as not judged in place of being denied.
    pub fn add_neighbour(&mut self, budget: Located) {
        let manifest = self.classifier().manifest_of(budget.value, budget.written);
        self.inputs.neighbours.extend(manifest);
    }

    /// Says that what an object deploys is rendered, so that it is not listed as not judged.
    pub fn mark_rendered(&mut self, deployer: ObjectId) {
        self.inputs.rendered.insert(deployer);
    }

    /// Lists something as not judged, and with it each workload whose budget it may hold.
    pub fn leave_unrendered(
        &mut self,
        object: ObjectId,
        location: Location,
        reason: &str,
        reach: Vec<Reach>,
    ) {
        let blind_spots = reach.into_iter().map(|reach| BlindSpot {
            cluster: None,
            reach,
            location: location.clone(),
        });
        self.inputs.blind_spots.extend(blind_spots);
        self.inputs.unjudged.push(Unjudged {
            object,
            location,
            reason: Reason::Unrendered(reason.to_owned()),
        });
    }

    /// Counts a file whose location shows that it is no manifest, such as a patch or a chart's
    /// template.
    pub fn skip(&mut self) {
        self.inputs.skipped += 1;
    }

    /// Records that a file or folder could not be read.
    pub fn add_problem(&mut self, name: &str, cause: &str) {
        let problem = Problem::new(Location::in_file(name, None), cause);
        self.inputs.lose(None, problem);
    }

    /// Records that something at this place could not be checked.
    pub fn add_problem_at(&mut self, location: Location, cause: &str) {
        self.inputs.problems.push(Problem::new(location, cause));
    }

    /// A classifier for a file that the user named.
    fn classifier(&mut self) -> Classifier<'_> {
        Classifier {
            inputs: &mut self.inputs,
            usage: &mut self.usage,
            namespace: &self.namespace,
            vars: &self.vars,
            bulk: self.bulk.as_ref(),
            role: Role::Plain,
            is_found: false,
            non_objects: Vec::new(),
            template: None,
        }
    }

    fn add_named_piece(&mut self, name: &str, piece: Piece<'_>) {
        let (requests, events) = (self.inputs.requests.len(), self.inputs.events.len());
        if !self.classifier().read(name, piece) {
            self.add_problem(name, "there is no Kubernetes object in this input");
        }
        let mut added = self.inputs.requests.iter().skip(requests);
        self.inputs.has_named_writes |=
            self.inputs.events.len() > events || added.any(|request| !request.is_report);
    }

    fn add_found_piece(&mut self, name: &str, piece: Piece<'_>, role: Role) -> bool {
        let (manifests, problems) = (self.inputs.manifests.len(), self.inputs.problems.len());
        let doubts = self.inputs.doubts.clone();
        let mut classifier = Classifier {
            role,
            is_found: true,
            ..self.classifier()
        };
        let is_used = classifier.read(name, piece);
        if let Some(location) = classifier.template.filter(|_| role != Role::Plain) {
            // Nothing that a template seemed to say counts, neither its objects nor its errors.
            self.inputs.manifests.truncate(manifests);
            self.inputs.problems.truncate(problems);
            self.inputs.doubts = doubts;
            let budget = POD_DISRUPTION_BUDGET.name.as_bytes();
            let has_budget = memchr::memmem::find(piece.bytes, budget).is_some();
            let reach = Vec::from_iter(has_budget.then(Reach::default));
            self.leave_unrendered(ObjectId::of_file(name), location, "it is a template", reach);
        }
        self.inputs.skipped += usize::from(!is_used);
        is_used
    }
}
