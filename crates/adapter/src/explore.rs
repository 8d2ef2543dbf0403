//! Finds the states that an adapter can reach, by running it.
//!
//! A resource's life starts with nothing there, and its deletion with all or nothing of what the
//! adapter made. Each run starts from what the last one left. Then each thing in turn is made to
//! fail or to linger, so the states grow in line with the things, and none is out of reach.

use std::collections::HashSet;

use super::program::Program;
use super::run::{End, Run};
use super::state::{Facts, Mishap, ResourcePhase, State};

struct Explorer<'p> {
    program: &'p Program,
    runs: Vec<Run>,
    seen: HashSet<State>,
    /// Each mishap is tried once for live resources, and once for deleting ones.
    tried: HashSet<(bool, Mishap)>,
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
        for facts in Facts::all(self) {
            let left = match facts.phase {
                ResourcePhase::Reconciling => explorer.follow(&facts, nothing.clone()),
                ResourcePhase::Reconciled => explorer.follow(&facts, made.clone()),
                ResourcePhase::Deleting => {
                    explorer.follow(&facts, made.clone());
                    explorer.follow(&facts, nothing.clone());
                    continue;
                }
            };
            (made.iter_mut().zip(left)).for_each(|(made, left)| *made |= left);
        }
        explorer.runs
    }
}

impl Explorer<'_> {
    /// Runs until nothing changes, and tells what is there then.
    fn follow(&mut self, facts: &Facts, mut there: Vec<bool>) -> Vec<bool> {
        for _ in 0..there.len() + 2 {
            let state = State {
                facts: facts.clone(),
                there: there.clone(),
                mishap: None,
            };
            if !self.seen.insert(state.clone()) {
                break;
            }
            let run = self.program.run(state.clone());
            let mishaps = self.mishaps_in(&run);
            there.clone_from(&run.there);
            self.runs.push(run);
            for mishap in mishaps {
                if self.tried.insert((facts.is_deleting(), mishap)) {
                    self.suffer(&state, mishap);
                }
            }
        }
        there
    }

    /// What could have gone wrong in a run. If the resource itself cannot be read, the adapter
    /// knows nothing, and that is no state.
    fn mishaps_in(&self, run: &Run) -> Vec<Mishap> {
        let config = &self.program.config;
        let reached = match run.end {
            End::NoParam(_) => 0,
            End::Skipped(at) | End::PreconditionFailed(at) => at + 1,
            End::ResourceFailed | End::Succeeded => config.preconditions.len(),
        };
        let calls = (config.preconditions.iter().enumerate().take(reached))
            .filter(|(_, it)| (it.api_call.as_ref()).is_some_and(|it| !config.reads_resource(it)));
        let mut mishaps = Vec::from_iter(calls.map(|(at, _)| Mishap::CallFails(at)));
        if run.end == End::Succeeded && self.program.discovers_first() {
            mishaps.push(Mishap::DiscoveryFails);
        }
        mishaps.extend(run.applied.iter().map(|&at| Mishap::WriteFails(at)));
        let was_there = |at: &&usize| run.state.there.get(**at) == Some(&true);
        for &at in run.deleted.iter().filter(was_there) {
            mishaps.extend([Mishap::WriteFails(at), Mishap::Lingers(at)]);
        }
        mishaps
    }

    /// Keeps the run in which a lingering thing is all that can be left.
    fn suffer(&mut self, state: &State, mishap: Mishap) {
        let with = |there: &[bool]| State {
            facts: state.facts.clone(),
            there: there.to_vec(),
            mishap: Some(mishap),
        };
        let mut run = self.program.run(with(&state.there));
        for _ in 0..state.there.len() {
            if !matches!(mishap, Mishap::Lingers(_)) || run.there == run.state.there {
                break;
            }
            run = self.program.run(with(&run.there));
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
    fn states_grow_in_line_with_the_things() {
        let states = |count: usize| {
            let mut config: Value = from_yaml(include_bytes!("../fixtures/sound.yaml")).unwrap();
            let mut thing = config["resources"][1].clone();
            for number in 0..count {
                thing["name"] = format!("more{number}").into();
                config["resources"]
                    .as_array_mut()
                    .unwrap()
                    .push(thing.clone());
            }
            Program::new(config, "2026-03-02T12:00:00Z".parse().unwrap())
                .unwrap()
                .explore()
                .len()
        };
        assert_eq!(states(20) - states(10), states(10) - states(0));
    }
}
