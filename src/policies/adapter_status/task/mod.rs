//! An adapter's task config, described by what it does in each state. The crate that runs the
//! config's CEL fills in these types.

mod corrections;

use super::input::{self, FINALIZED, Input};
use crate::policy::finding::Fault;
use crate::value::invalid::Invalid;
use crate::value::json;

/// What a task config makes, and how each of its runs goes. A `field` is a path in the config.
#[derive(Clone, Debug)]
pub struct AdapterTask {
    /// The adapter's name; empty if the config does not give it.
    pub adapter: String,
    /// CEL that is true while the resource is being deleted, if the config can tell.
    pub is_deleting: Option<String>,
    /// The entries of its `resources`.
    pub resources: Vec<TaskResource>,
    /// The field of its list of conditions, or the closest field that exists.
    pub conditions_field: String,
    /// The field of Finalized's status, or `None` if no status could ever be True.
    pub finalized_field: Option<String>,
    /// One run for each state, starting with the smallest state.
    pub runs: Vec<AdapterRun>,
}

/// An entry of `resources`: an object that the adapter creates.
#[derive(Clone, Debug)]
pub struct TaskResource {
    /// Its name under `resources`.
    pub name: String,
    /// Whether it has a `lifecycle.create.when`, which can mark a run as skipped.
    pub is_conditional: bool,
    /// Whether it has a `lifecycle.delete.when`.
    pub has_delete: bool,
}

/// One run of an adapter.
#[derive(Clone, Debug)]
pub struct AdapterRun {
    /// The state in words.
    pub state: String,
    /// Whether the resource is being deleted.
    pub deleting: bool,
    /// Whether the run depended on an unknown value, so that it may never happen.
    pub guessed: bool,
    /// Whether it may say Finalized=True in a way that `reports` does not show.
    pub may_finalize: bool,
    /// Whether it succeeds while no resource exists before or after it, so that every later run is
    /// the same.
    pub is_last: bool,
    /// The precondition that was not met.
    pub stopped_by: Option<Precondition>,
    /// Whether it failed in a param or a precondition.
    pub failed_early: bool,
    /// The indexes of the resources that it applies.
    pub applies: Vec<usize>,
    /// The indexes of the resources that it deletes.
    pub deletes: Vec<usize>,
    /// The indexes of the resources that exist when it ends, whether or not it saw them.
    pub leaves: Vec<usize>,
    /// The reports that it sends.
    pub reports: Vec<PostedReport>,
}

/// A test that a run must pass before it touches anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Precondition {
    /// The precondition's name.
    pub name: String,
    /// The field of its test.
    pub field: String,
    /// Its test as CEL, if the test can be written as CEL.
    pub expression: Option<String>,
}

/// A report that a run sends.
#[derive(Clone, Debug)]
pub struct PostedReport {
    /// The policy's request for it, as JSON.
    pub request: String,
    /// The field of the payload that builds it.
    pub field: String,
}

/// A fault, and the smallest state that shows it.
pub(super) type TaskFault<'a> = (Fault, Option<&'a AdapterRun>);

impl PostedReport {
    pub(super) fn read<T>(&self, inspect: impl FnOnce(&Input<'_>) -> T) -> Result<T, Invalid> {
        let request = input::request(json::from_str(&self.request)?)?;
        Ok(inspect(&Input::read(
            &request.object,
            None,
            &mut Vec::new(),
        )?))
    }
}

impl AdapterTask {
    pub(super) fn deleting_runs(&self) -> impl Iterator<Item = &AdapterRun> + Clone {
        self.runs.iter().filter(|run| run.deleting)
    }

    /// Whether a precondition stops every run for a deleting resource.
    pub(super) fn is_always_blocked(&self) -> bool {
        self.deleting_runs().any(|run| run.stopped_by.is_some())
            && (self.deleting_runs()).all(|run| run.stopped_by.is_some() || run.failed_early)
    }

    /// Whether runs that rest on no guess both create and delete the resource at this index.
    pub(super) fn surely_manages(&self, index: usize) -> bool {
        let certain = || self.runs.iter().filter(|run| !run.guessed);
        certain().any(|run| !run.deleting && run.applies.contains(&index))
            && certain().any(|run| run.deletes.contains(&index))
    }

    /// Whether some run deletes the resource at this index.
    pub(super) fn deletes(&self, index: usize) -> bool {
        self.runs.iter().any(|run| run.deletes.contains(&index))
    }
}

impl AdapterRun {
    /// Whether the run leaves it unclear if the adapter would report Finalized=True. A malformed
    /// report gets a finding of its own.
    pub(super) fn is_unclear(&self) -> bool {
        self.guessed
            || self.may_finalize
            || self
                .reports
                .iter()
                .any(|report| report.read(|_| ()).is_err())
    }

    pub(super) fn says_finalized(&self) -> bool {
        let says = |input: &Input<'_>| input.report.is_true(FINALIZED);
        (self.reports.iter()).any(|report| report.read(says).unwrap_or(false))
    }
}
