//! What `stuck`, `can-drain` and `explain` print for the input, where they have something to say.

use fleetwarden_check::{Clock, RunStatus};
use fleetwarden_diagnose::{Answer, Dump, drain, stuck};
use fleetwarden_manifests::Inputs;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PageAnswer {
    title: &'static str,
    command: &'static str,
    text: String,
    needs_attention: bool,
}

impl PageAnswer {
    fn of(title: &'static str, command: &'static str, answer: &impl Answer) -> Self {
        Self {
            title,
            command,
            text: answer.to_text(),
            needs_attention: answer.status() != RunStatus::Passed,
        }
    }
}

pub fn of(inputs: &Inputs, clock: Clock) -> Vec<PageAnswer> {
    let tables = fleetwarden_check::state_tables(inputs, clock.now())
        .0
        .into_iter()
        .map(|text| PageAnswer {
            title: "What the adapter reports in each state",
            command: "fleetwarden explain",
            text,
            needs_attention: false,
        });
    let mut answers = Vec::from_iter(tables);
    let mut dump = Dump::default();
    if inputs.has_only_objects() {
        dump.add_inputs(inputs);
    }
    // A dump with errors gets no answer, just as on the command line.
    if dump.problems().is_some() {
        return answers;
    }
    let deletions = stuck::answer(&dump, &stuck::Question::at(clock.now()))
        .ok()
        .filter(Answer::has_findings);
    answers
        .extend(deletions.map(|answer| {
            PageAnswer::of("What holds each deletion", "fleetwarden stuck", &answer)
        }));
    let question = drain::Question {
        now: clock.chosen(),
        ..drain::Question::at(clock.now())
    };
    let drains = drain::answer(&dump, &question)
        .ok()
        .filter(|answer| !answer.nodes.is_empty());
    answers.extend(drains.map(|answer| {
        PageAnswer::of(
            "Whether each drain would finish",
            "fleetwarden can-drain",
            &answer,
        )
    }));
    answers
}
