//! The state from which one run of an adapter starts.

use fleetwarden_manifests::object::set;
use fleetwarden_rules::Timestamp;
use serde_json::{Value, json};

use super::cel::partial::{unknown, with_unknown_keys};
use super::conditions::is_summary;
use super::program::Program;

/// A deleting resource has been written at least twice.
pub const GENERATION: i32 = 2;

/// How long ago the conditions of a settled resource changed: longer than any timeout.
const LONG_AGO_SECONDS: i64 = 400 * 24 * 3600;

/// How many of the other conditions are tried in every combination.
const MAX_OTHER_CONDITIONS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ResourcePhase {
    Reconciling,
    Reconciled,
    /// Reconciled is False until every adapter has finalized, and then none has anything to do.
    Deleting,
}

/// The HyperFleet resource, such as a cluster, as the API returns it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ApiResource {
    pub phase: ResourcePhase,
    /// The status of each of the program's other conditions, or `None` where the condition is
    /// absent.
    others: Vec<Option<bool>>,
    /// Whether its conditions changed long ago, and not just now.
    settled: bool,
}

/// What goes wrong in a run. An index is into `preconditions` for a call, and otherwise into
/// `resources`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Failure {
    CallFails(usize),
    DiscoveryFails,
    WriteFails(usize),
    /// The object's deletion is accepted, and a finalizer holds it.
    StuckTerminating(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub api_resource: ApiResource,
    /// For each entry of `resources`, whether its object exists when the run starts.
    pub present: Vec<bool>,
    pub failure: Option<Failure>,
}

impl ApiResource {
    /// Every resource that the API can return and that the program can tell apart. Live ones come
    /// first.
    pub fn all(program: &Program) -> Vec<Self> {
        let phases = [
            ResourcePhase::Reconciling,
            ResourcePhase::Reconciled,
            ResourcePhase::Deleting,
        ];
        let ages = [true, false]
            .into_iter()
            .filter(|&settled| settled || program.reads_time);
        let start = |phase| {
            (ages.clone()).map(move |settled| Self {
                phase,
                others: Vec::new(),
                settled,
            })
        };
        let mut all: Vec<_> = phases.into_iter().flat_map(start).collect();
        for name in program.other_conditions.iter().take(MAX_OTHER_CONDITIONS) {
            let with = |api_resource: &Self, status| {
                let is_possible = match status {
                    Some(false) => {
                        !(is_summary(name) && api_resource.phase == ResourcePhase::Reconciled)
                    }
                    None => name != "LastKnownReconciled",
                    Some(true) => true,
                };
                let mut api_resource = api_resource.clone();
                api_resource.others.push(status);
                is_possible.then_some(api_resource)
            };
            let each = |api_resource| {
                [Some(true), Some(false), None].map(|status| with(api_resource, status))
            };
            all = all.iter().flat_map(each).flatten().collect();
        }
        all
    }

    pub fn is_deleting(&self) -> bool {
        self.phase == ResourcePhase::Deleting
    }

    /// The reply to a GET. Go reads its numbers as doubles.
    pub fn to_json(&self, program: &Program) -> Value {
        let ago = if self.settled { LONG_AGO_SECONDS } else { 0 };
        let since = Timestamp::from_unix(program.now.unix() - ago).to_string();
        let names = program.other_conditions.iter().map(String::as_str);
        let statuses = [("Reconciled", Some(self.phase == ResourcePhase::Reconciled))].into_iter();
        let conditions = statuses.chain(names.zip(self.others.iter().copied()));
        let conditions = conditions.filter_map(|(name, status)| {
            Some(json!({
                "type": name,
                "status": if status? { "True" } else { "False" },
                "last_transition_time": since,
                "last_updated_time": unknown(),
                "created_time": unknown(),
                "observed_generation": unknown(),
                "reason": unknown(),
                "message": unknown(),
            }))
        });
        let conditions = match program.other_conditions.len() {
            0..=MAX_OTHER_CONDITIONS => conditions.collect(),
            _ => unknown(),
        };
        let mut resource = json!({
            "id": unknown(),
            "kind": unknown(),
            "href": unknown(),
            "name": unknown(),
            "spec": unknown(),
            "labels": unknown(),
            "created_time": unknown(),
            "updated_time": unknown(),
            "owner_references": unknown(),
            "generation": f64::from(GENERATION),
            "status": with_unknown_keys(json!({"conditions": conditions}), &[]),
        });
        if !self.is_deleting() {
            return with_unknown_keys(resource, &["deleted_time", "deleted_by"]);
        }
        set(&mut resource, "deleted_time", since.into());
        with_unknown_keys(resource, &[])
    }

    pub fn describe(&self, program: &Program) -> String {
        let phase = match self.phase {
            ResourcePhase::Reconciling => "live, not reconciled",
            ResourcePhase::Reconciled => "live, reconciled",
            ResourcePhase::Deleting => "deleting",
        };
        let others = program.other_conditions.iter().zip(&self.others);
        let others = others.map(|(name, status)| match status {
            Some(true) => format!(", {name}=True"),
            Some(false) => format!(", {name}=False"),
            None => format!(", no {name}"),
        });
        let age = if self.settled { "" } else { ", just changed" };
        format!("{phase}{}{age}", String::from_iter(others))
    }
}

impl State {
    /// How many details the description of the state needs.
    pub fn size(&self) -> usize {
        let absent = self
            .api_resource
            .others
            .iter()
            .filter(|status| status.is_none())
            .count();
        let present = usize::from(self.present.contains(&true));
        absent
            + present
            + usize::from(!self.api_resource.settled)
            + usize::from(self.failure.is_some())
    }
}
