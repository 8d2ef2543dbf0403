//! The result of running a renderer.

use std::io;
use std::path::PathBuf;

use fleetwarden_manifests::{Located, Location};
use fleetwarden_rules::kubernetes::ObjectId;

use super::tool::Tool;

pub type Rendered = Result<Vec<Located>, Failure>;

/// Why there are no objects.
#[derive(Clone)]
pub enum Failure {
    Missing(Tool),
    TimedOut(Tool),
    /// The input is broken, and would not deploy either.
    Broken(String),
    /// As [`Self::Broken`], for a fault that lies wholly in the input with this digest.
    BrokenBy(String, u64),
    /// Only the renderer can tell what the input with this digest leads to. Outlines fail so.
    NeedsRenderer(u64),
    /// The input may well deploy, but needs something that fleetwarden lacks or will not do. The
    /// text follows the word "since".
    NotJudged(String),
}

/// What a rendering touches, whether or not it succeeds.
#[derive(Default)]
pub struct RenderRecord {
    /// The files that were read, and the folders of kustomizations and charts.
    pub used: Vec<PathBuf>,
    pub gaps: Vec<Gap>,
    /// The values that a chart was given from Secrets.
    pub secrets: Vec<String>,
}

/// A part that was left out, so that the rest could be rendered.
pub struct Gap {
    pub object: ObjectId,
    pub location: Location,
    pub reason: String,
    pub budget_scope: BudgetScope,
    /// For a chart's dependency, the paths of the values that turn it on.
    pub condition: String,
    /// For a chart's dependency, the key under which it adds default values. It is empty if they may
    /// stand anywhere.
    pub values_key: String,
}

/// Whose budgets a [`Gap`] may hold.
pub enum BudgetScope {
    /// The gap holds no budget.
    Empty,
    /// The gap may hold budgets for the workloads that are named after it.
    OwnWorkloads,
    /// The gap may hold budgets for any workload that is rendered with it.
    AnyWorkload,
}

impl Gap {
    pub fn new(
        object: ObjectId,
        location: Location,
        reason: &str,
        budget_scope: BudgetScope,
    ) -> Self {
        Self {
            object,
            location,
            reason: reason.to_owned(),
            budget_scope,
            condition: String::new(),
            values_key: String::new(),
        }
    }
}

impl Failure {
    /// A file that the rendering needs is not in Flux's artifact.
    pub fn dropped_from_source(file: &str) -> Self {
        Self::Broken(format!(
            "Flux leaves {file} out of its source; check .sourceignore, and the source's ignore and sparseCheckout"
        ))
    }

    /// A rendering with gaps may fail for lack of what they hold.
    pub fn unless_caused_by(self, gaps: &[Gap]) -> Self {
        match (self, gaps.first()) {
            (Self::Broken(cause), Some(gap)) => Self::NotJudged(format!(
                "it fails to render without {}: {cause}",
                gap.object
            )),
            (failure, _) => failure,
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Broken(error.to_string())
    }
}
