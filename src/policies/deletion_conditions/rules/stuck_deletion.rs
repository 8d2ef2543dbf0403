//! `stuck-deletion`: an object of any kind that is still deleting after a long time.

use super::super::hold::{Hold, Weight};
use crate::{
    admission::request::{Phase, Request},
    conditions::{model::Resource, observed::Observed},
    kubernetes::kinds::{self, links::MOVE_ANNOTATION},
    policy::finding::{Action, Fault, Rule},
    value::{json::Json, text, timestamp::Span},
};

pub const RULE: Rule = Rule {
    id: "stuck-deletion",
    default: Action::Deny,
    what: "An object is still being deleted after `stuckAfter`. Only the audit scan and \
           `fleetwarden check` report it; admission is silent.",
    why: "It holds up the deletion of its cluster or namespace, and its cloud resources may still \
          be billed.",
    example: "An AzureMachine deleted three hours ago, with `VMRunning=False/DeletionFailed`.",
    fix: "Repair what the condition in the message reports; `fleetwarden stuck` follows it to its \
          cause. Removing the finalizer by hand leaks whatever it protects.",
};

const MOVED: &str = "clusterctl move has copied it, so neither unpause it nor touch the cloud. \
                     Check that the other management cluster has it, and remove its finalizers here.";

const PAUSED: &str = "Find out why it is paused. Unpausing it destroys what it stands for in the \
                      cloud, even if another management cluster now runs that.";

/// How many finalizers or conditions a message names.
const SHOWN: usize = 5;

/// How many bytes of a condition's message fit in a module's answer.
const AUDITED_BYTES: usize = 1200;

pub fn fault<'r>(
    request: &'r Request<'_>,
    resources: impl Iterator<Item = &'r Resource>,
    age: Span,
) -> Fault {
    let object = &request.object;
    let mut lists = vec![object.metadata("finalizers")];
    if request.kind.is(&kinds::NAMESPACE) {
        lists.extend(object.at("spec.finalizers"));
    }
    let quote = |mut hold: Hold| {
        if request.phase == Phase::Audit {
            hold.message = text::shorten_middle(&hold.message, AUDITED_BYTES).into();
        }
        hold.to_string()
    };
    let mut holds = Vec::new();
    let mut list = None;
    for resource in resources {
        let observed = Observed::of(object, request, resource);
        let states = resource
            .held_by
            .iter()
            .flat_map(|name| observed.state(name));
        for state in states.filter(|state| observed.is_in(state) == Ok(true)) {
            let quoted = observed
                .condition(state)
                .map(|it| quote(Hold::new(Weight::Step, it)));
            holds.push(quoted.unwrap_or_else(|| observed.describe(state)));
        }
        list = list.or(Some(observed.path));
    }
    // A Cluster of v1beta1 may have no condition for this.
    let is_paused = request.kind.is(&kinds::CLUSTER)
        && object.field("spec.paused", Json::bool) == Ok(Some(true));
    if is_paused {
        holds.push("spec.paused=true".into());
    }
    let weightiest = Hold::find(object, list);
    let is_paused = is_paused
        || weightiest
            .as_ref()
            .is_some_and(|hold| hold.weight == Weight::Pause);
    if holds.is_empty() {
        holds.extend(weightiest.map(quote));
    }
    holds.truncate(SHOWN);

    let fix = if object.annotation(MOVE_ANNOTATION).is_some() {
        MOVED
    } else if is_paused {
        PAUSED
    } else if holds.is_empty() {
        "Check that its controller runs, and read that controller's log."
    } else {
        "Repair what that reports; removing a finalizer by hand may leak resources."
    };
    let kind = text::shorten(&request.kind.name, 80);
    let cause = format!("{kind} has been deleting for {age}, {}", finalizers(&lists));
    let fault = if holds.is_empty() {
        RULE.fault(cause + ", and no condition says why.", fix)
    } else {
        RULE.fault(format!("{cause}, with {}.", holds.join(" and ")), fix)
    };
    fault.at("metadata.deletionTimestamp")
}

fn finalizers(lists: &[Json<'_>]) -> String {
    let items = lists.iter().flat_map(|list| list.items()).flatten();
    let mut names = items.filter_map(|item| item.str().ok()?);
    let shown = names.by_ref().take(SHOWN);
    let shown: Vec<_> = shown
        .map(|name| text::shorten(&name, 120).into_owned())
        .collect();
    match (&*shown, names.count()) {
        ([], _) => "held by no finalizer".into(),
        ([only], _) => format!("held by finalizer {only}"),
        (_, 0) => format!("held by finalizers {}", shown.join(", ")),
        (_, more) => format!("held by finalizers {} and {more} more", shown.join(", ")),
    }
}
