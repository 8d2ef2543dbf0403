//! Finds the states that an adapter can reach, by running it.
//!
//! A HyperFleet resource starts with none of the adapter's objects present, and its deletion starts
//! with all or none of them. Each run starts from what the last one left. Then each object in turn
//! is made to fail or to stay terminating, so the number of states grows linearly with the objects,
//! and every state is reachable.

use std::collections::HashSet;

use super::program::Program;
use super::run::{Run, RunEnd};
use super::state::{ApiResource, Failure, ResourcePhase, State};

struct Explorer<'p> {
    program: &'p Program,
    runs: Vec<Run>,
    seen: HashSet<State>,
    /// The failures that were tried. Each is tried once while the resource is live, and once while
    /// it is being deleted.
    tried: HashSet<(bool, Failure)>,
}

impl Program {
    /// A run for each state, with those of live resources first.
    pub(crate) fn explore(&self) -> Vec<Run> {
        let mut explorer = Explorer {
            program: self,
            runs: Vec::new(),
            seen: HashSet::new(),
            tried: HashSet::new(),
        };
        let nothing = vec![false; self.config.resources.len()];
        let mut made = nothing.clone();
        for api_resource in ApiResource::all(self) {
            let left = match api_resource.phase {
                ResourcePhase::Reconciling => {
                    explorer.run_until_stable(&api_resource, nothing.clone())
                }
                ResourcePhase::Reconciled => explorer.run_until_stable(&api_resource, made.clone()),
                ResourcePhase::Deleting => {
                    explorer.run_until_stable(&api_resource, made.clone());
                    explorer.run_until_stable(&api_resource, nothing.clone());
                    continue;
                }
            };
            (made.iter_mut().zip(left)).for_each(|(made, left)| *made |= left);
        }
        explorer.runs
    }
}

impl Explorer<'_> {
    /// Runs the adapter until nothing changes, and returns which objects are present then.
    fn run_until_stable(
        &mut self,
        api_resource: &ApiResource,
        mut present: Vec<bool>,
    ) -> Vec<bool> {
        for _ in 0..present.len() + 2 {
            let state = State {
                api_resource: api_resource.clone(),
                present: present.clone(),
                failure: None,
            };
            if !self.seen.insert(state.clone()) {
                break;
            }
            let run = self.program.run(state.clone());
            let failures = self.possible_failures(&run);
            present.clone_from(&run.present);
            self.runs.push(run);
            for failure in failures {
                if self.tried.insert((api_resource.is_deleting(), failure)) {
                    self.run_with_failure(&state, failure);
                }
            }
        }
        present
    }

    /// The failures that a run could have met. A failure to read the HyperFleet resource itself is
    /// left out, since the adapter then knows nothing.
    fn possible_failures(&self, run: &Run) -> Vec<Failure> {
        let config = &self.program.config;
        let reached = match run.end {
            RunEnd::NoParam(_) => 0,
            RunEnd::Skipped(index) | RunEnd::PreconditionFailed(index) => index + 1,
            RunEnd::ResourceFailed | RunEnd::Succeeded => config.preconditions.len(),
        };
        let calls =
            (config.preconditions.iter().enumerate().take(reached)).filter(|(_, precondition)| {
                (precondition.api_call.as_ref()).is_some_and(|call| !config.reads_resource(call))
            });
        let mut failures = Vec::from_iter(calls.map(|(index, _)| Failure::CallFails(index)));
        if run.end == RunEnd::Succeeded && self.program.discovers_first() {
            failures.push(Failure::DiscoveryFails);
        }
        failures.extend(run.applied.iter().map(|&index| Failure::WriteFails(index)));
        let was_present = |index: &&usize| run.state.present.get(**index) == Some(&true);
        for &index in run.deleted.iter().filter(was_present) {
            failures.extend([Failure::WriteFails(index), Failure::StuckTerminating(index)]);
        }
        failures
    }

    /// Records a run with a failure. For an object that stays terminating, it records the last run,
    /// when everything that can be deleted is gone.
    fn run_with_failure(&mut self, state: &State, failure: Failure) {
        let with = |present: &[bool]| State {
            api_resource: state.api_resource.clone(),
            present: present.to_vec(),
            failure: Some(failure),
        };
        let mut run = self.program.run(with(&state.present));
        for _ in 0..state.present.len() {
            if !matches!(failure, Failure::StuckTerminating(_)) || run.present == run.state.present
            {
                break;
            }
            run = self.program.run(with(&run.present));
        }
        self.runs.push(run);
    }
}

#[cfg(test)]
mod tests {
    use fleetwarden_manifests::from_yaml;
    use serde_json::Value;

    use super::*;

    #[test]
    fn states_grow_linearly_with_the_resources() {
        let states = |count: usize| {
            let mut config: Value = from_yaml(include_bytes!("../fixtures/sound.yaml")).unwrap();
            let mut resource = config["resources"][1].clone();
            for number in 0..count {
                resource["name"] = format!("more{number}").into();
                config["resources"]
                    .as_array_mut()
                    .unwrap()
                    .push(resource.clone());
            }
            Program::new(config, "2026-03-02T12:00:00Z".parse().unwrap())
                .unwrap()
                .explore()
                .len()
        };
        assert_eq!(states(20) - states(10), states(10) - states(0));
    }
}
