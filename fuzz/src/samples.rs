//! The requests that the project's cases make, as starting points for mutation.

use std::cell::RefCell;
use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use fleetwarden_check::{Call, Case};
use fleetwarden_rules::{Lookup, LookupError, PolicyName, Timestamp, World};

/// Everything that goes into one verdict.
#[derive(Clone, Debug)]
pub struct Sample {
    pub policy: PolicyName,
    pub settings: String,
    pub request: String,
    /// The answers to its look-ups, in order, one a line. An empty line is "not found".
    pub replies: String,
    pub now: Timestamp,
}

/// One sample for each step of each case.
pub fn from_cases() -> Result<Vec<Sample>> {
    let policies = Path::new(env!("CARGO_MANIFEST_DIR")).join("../policies");
    let mut samples = Vec::new();
    for policy in PolicyName::ALL {
        let entries = fs::read_dir(policies.join(policy.as_str()).join("cases"))?;
        let mut paths = entries
            .map(|entry| Ok(entry?.path()))
            .collect::<Result<Vec<_>>>()?;
        paths.sort();
        for path in paths {
            let read_sibling =
                |file: &str| fs::read(path.with_file_name(file)).map_err(|error| error.to_string());
            let case = Case::read(&fs::read(&path)?, &read_sibling);
            let case = case.map_err(|error| anyhow!("{}: {}", path.display(), error.cause))?;
            case.run_against(&mut |call: Call<'_>| {
                let recorder = ReplyRecorder(call.world, RefCell::default());
                let policy = call.policy.load(call.settings);
                let verdict = policy.and_then(|policy| policy.admit(call.request, &recorder));
                samples.push(Sample {
                    policy: call.policy,
                    settings: call.settings.to_owned(),
                    request: call.request.to_owned(),
                    replies: recorder.1.into_inner().join("\n"),
                    now: call.world.now(),
                });
                verdict
                    .map(|verdict| verdict.response())
                    .map_err(|error| error.to_string())
            });
        }
    }
    Ok(samples)
}

struct ReplyRecorder<'a>(&'a dyn World, RefCell<Vec<String>>);

impl World for ReplyRecorder<'_> {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        let reply = self.0.look_up(lookup);
        self.1.borrow_mut().push(reply.clone().unwrap_or_default());
        reply
    }

    fn now(&self) -> Timestamp {
        self.0.now()
    }
}

/// Plays a sample's replies back.
pub struct Playback<'a> {
    replies: RefCell<std::str::Lines<'a>>,
    now: Timestamp,
}

impl<'a> Playback<'a> {
    pub fn of(sample: &'a Sample) -> Self {
        Self {
            replies: RefCell::new(sample.replies.lines()),
            now: sample.now,
        }
    }
}

impl World for Playback<'_> {
    fn look_up(&self, _: &Lookup<'_>) -> Result<String, LookupError> {
        match self.replies.borrow_mut().next() {
            None | Some("") => Err(LookupError::NotFound),
            Some(reply) => Ok(reply.to_owned()),
        }
    }

    fn now(&self) -> Timestamp {
        self.now
    }
}
