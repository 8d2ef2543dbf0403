//! `stuck-deletion`: an object of any kind that is still deleting after a long time.

use std::borrow::Cow;

use crate::admission::request::{Phase, Request};
use crate::conditions::model::Resource;
use crate::conditions::observed::Observed;
use crate::kubernetes::kinds::MACHINE;
use crate::kubernetes::{Object, ObjectId};
use crate::policy::finding::{Action, Fault, Rule};
use crate::upstream::cluster_api::machine::Waiting;
use crate::upstream::{Hold, Pause, Weight, cluster_api, finalizers};
use crate::value::text;
use crate::value::timestamp::Span;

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

const FIX_IF_MOVED: &str = "clusterctl move has copied it, so neither unpause it nor touch the cloud. \
                     Check that the other management cluster has it, and remove its finalizers here.";

const FIX_IF_PAUSED: &str = "Find out why it is paused. Unpausing it destroys what it stands for in the \
                      cloud, even if another management cluster now runs that.";

/// How many finalizers or conditions a message names.
const MAX_NAMED: usize = 5;

/// How many bytes of a condition's message fit in a module's answer.
const MAX_AUDIT_MESSAGE_BYTES: usize = 1200;

pub fn fault<'r>(
    request: &'r Request<'_>,
    resources: impl Iterator<Item = &'r Resource>,
    age: Span,
) -> Fault {
    let object = &request.object;
    let id = ObjectId::scoped(
        &request.kind.group,
        &request.kind.name,
        &object.namespace,
        &object.name,
    );
    let quote = |mut hold: Hold| {
        if request.phase == Phase::Audit {
            hold.message = text::shorten_middle(&hold.message, MAX_AUDIT_MESSAGE_BYTES).into();
        }
        hold.to_string()
    };
    let mut holds = Vec::new();
    let mut conditions_path = None;
    for resource in resources {
        let observed = Observed::of(object, request, resource);
        let states = resource
            .held_by
            .iter()
            .flat_map(|name| observed.state(name));
        for state in states.filter(|state| observed.is_in(state) == Ok(true)) {
            let quoted = observed
                .condition(state)
                .map(|condition| quote(Hold::new(Weight::Step, condition)));
            holds.push(quoted.unwrap_or_else(|| observed.describe(state)));
        }
        conditions_path = conditions_path.or(Some(observed.path));
    }
    // A paused object of v1beta1 may have no condition that says so.
    let pause = Pause::of(&id, object);
    holds.extend(pause.map(|pause| pause.to_string()));
    let main_hold = Hold::with_list(object, conditions_path);
    let is_paused = pause.is_some()
        || main_hold
            .as_ref()
            .is_some_and(|hold| hold.weight == Weight::Pause);
    if holds.is_empty() && !is_paused {
        holds = cluster_api_step(&id, object, quote);
    }
    if holds.is_empty() {
        holds.extend(main_hold.map(quote));
    }
    holds.truncate(MAX_NAMED);

    let fix = if cluster_api::is_moved(object) {
        FIX_IF_MOVED
    } else if is_paused {
        FIX_IF_PAUSED
    } else if holds.is_empty() {
        "Check that its controller runs, and read that controller's log."
    } else {
        "Repair what that reports; removing a finalizer by hand may leak resources."
    };
    let kind = text::shorten(&request.kind.name, 80);
    let held = held_by(&finalizers::of(&id, object));
    let cause = format!("{kind} has been deleting for {age}, {held}");
    let fault = if holds.is_empty() {
        RULE.fault(cause + ", and no condition says why.", fix)
    } else {
        RULE.fault(format!("{cause}, with {}.", holds.join(" and ")), fix)
    };
    fault.at("metadata.deletionTimestamp")
}

/// The hooks or the step that a Cluster or a Machine waits at. Its other conditions are older.
fn cluster_api_step(
    id: &ObjectId,
    object: &Object<'_>,
    quote: impl Fn(Hold) -> String,
) -> Vec<String> {
    let quoted = |condition| vec![quote(Hold::new(Weight::Step, &condition))];
    if !id.is(&MACHINE) {
        return cluster_api::awaited_hook(id, object).map_or_else(Vec::new, quoted);
    }
    match Waiting::of(object, false) {
        None => Vec::new(),
        Some(Waiting::Drain(condition) | Waiting::Detach(condition)) => quoted(condition),
        Some(Waiting::PreDrain(hooks) | Waiting::PreTerminate(hooks)) => (hooks.iter())
            .map(|(hook, _)| format!("the hook {}", text::shorten(hook, 120)))
            .collect(),
    }
}

fn held_by(finalizers: &[Cow<'_, str>]) -> String {
    let mut names = finalizers.iter();
    let shown = Vec::from_iter(
        names
            .by_ref()
            .take(MAX_NAMED)
            .map(|name| text::shorten(name, 120)),
    );
    match (&*shown, names.count()) {
        ([], _) => "held by no finalizer".into(),
        ([only], _) => format!("held by finalizer {only}"),
        (_, 0) => format!("held by finalizers {}", shown.join(", ")),
        (_, more) => format!("held by finalizers {} and {more} more", shown.join(", ")),
    }
}
