//! What `stuck`, `can-drain` and `explain` say of the input, where they have something to say.

use fleetwarden_check::{Clock, RunStatus};
use fleetwarden_diagnose::drain::{self, Drains};
use fleetwarden_diagnose::{Answer, Dump, stuck};
use fleetwarden_manifests::Inputs;
use fleetwarden_rules::kubernetes::kinds::{NODE, POD};
use serde::Serialize;

use crate::drains::DrainTable;

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PageAnswer {
    title: String,
    command: &'static str,
    body: AnswerBody,
    #[serde(skip)]
    pub needs_attention: bool,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
enum AnswerBody {
    /// What the command prints.
    Text(String),
    Drains(DrainTable),
}

/// The answers for one input.
pub struct Answers {
    pub cards: Vec<PageAnswer>,
    /// The answer of `can-drain`, which the budgets' pictures must agree with.
    pub drains: Option<Drains>,
}

pub fn of(inputs: &Inputs, clock: Clock) -> Answers {
    let (tables, _) = fleetwarden_check::state_tables(inputs, clock.now());
    let mut cards = Vec::from_iter(tables.into_iter().map(|table| PageAnswer {
        title: format!("What the adapter {} reports in each state", table.adapter),
        command: "fleetwarden explain",
        body: AnswerBody::Text(table.text),
        needs_attention: false,
    }));
    let dump = dump(inputs);
    let deletions = (dump.as_ref())
        .and_then(|dump| stuck::answer(dump, &stuck::Question::at(clock.now())).ok())
        .filter(Answer::has_findings);
    cards.extend(deletions.map(|answer| PageAnswer {
        title: "What holds each deletion".into(),
        command: "fleetwarden stuck",
        body: AnswerBody::Text(answer.to_text()),
        needs_attention: true,
    }));
    let drains = dump.and_then(|dump| drains(&dump, inputs, clock));
    cards.extend(drains.as_ref().map(|answer| PageAnswer {
        title: "Whether each drain would finish".into(),
        command: "fleetwarden can-drain",
        body: AnswerBody::Drains(DrainTable::of(answer)),
        needs_attention: answer.status() != RunStatus::Passed,
    }));
    Answers { cards, drains }
}

/// The input as a dump. One with errors gets no answer, just as on the command line.
fn dump(inputs: &Inputs) -> Option<Dump> {
    (inputs.has_only_objects() && inputs.problems.is_empty()).then(|| {
        let mut dump = Dump::default();
        dump.add_inputs(inputs);
        dump
    })
}

/// The answer of `can-drain`, unless the input is manifests that know no node.
fn drains(dump: &Dump, inputs: &Inputs, clock: Clock) -> Option<Drains> {
    let question = drain::Question {
        now: clock.chosen(),
        ..drain::Question::at(clock.now())
    };
    let answer = drain::answer(dump, &question).ok()?;
    let mut local = (inputs.manifests.iter()).filter(|manifest| manifest.cluster.is_none());
    let is_incomplete_dump = answer.coverage().is_partial()
        && local.any(|manifest| manifest.id.is(&NODE) || manifest.id.is(&POD));
    (!answer.nodes.is_empty() || is_incomplete_dump).then_some(answer)
}
