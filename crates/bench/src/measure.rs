//! Times calls and counts their fuel.

use std::time::{Duration, Instant};

use anyhow::Result;
use fleetwarden_host::{CallOutput, GuestOperation, Host, HostOptions, Module};
use fleetwarden_tests::rules_named;

use crate::scenario::Scenario;

/// Counting fuel slows a module down, so each is compiled twice.
pub struct Hosts {
    timing: Option<Host>,
    counting: Host,
}

impl Hosts {
    pub fn new(timed: bool) -> Result<Self> {
        Ok(Self {
            timing: timed
                .then(|| Host::new(HostOptions::default()))
                .transpose()?,
            counting: Host::new(HostOptions {
                count_fuel: true,
                ..HostOptions::default()
            })?,
        })
    }

    pub fn load(&self, name: &str, wasm: &[u8]) -> Result<Contender> {
        Ok(Contender {
            name: name.to_owned(),
            timed: self
                .timing
                .as_ref()
                .map(|host| host.load(wasm))
                .transpose()?,
            counted: self.counting.load(wasm)?,
        })
    }
}

/// A module to be measured.
#[derive(Clone)]
pub struct Contender {
    name: String,
    timed: Option<Module>,
    counted: Module,
}

impl Contender {
    pub fn with_grants_of(mut self, other: &Self) -> Self {
        for module in self.timed.iter_mut().chain([&mut self.counted]) {
            module.metadata_mut().clone_from(other.counted.metadata());
        }
        self
    }
}

/// One module on one request.
pub struct Trial<'a> {
    subject: &'a Contender,
    scenario: &'a Scenario,
    payload: Vec<u8>,
    counted: CallOutput,
    times: Vec<Duration>,
}

impl<'a> Trial<'a> {
    /// Makes the one call that counts fuel.
    pub fn new(subject: &'a Contender, scenario: &'a Scenario, settings: &str) -> Result<Self> {
        // Not `Module::payload`: a baseline would drop the keys of a raw request.
        let payload = format!(
            r#"{{"request":{},"settings":{settings}}}"#,
            scenario.request
        )
        .into_bytes();
        let counted = subject
            .counted
            .call(GuestOperation::Validate, &payload, &scenario.world)?;
        Ok(Self {
            subject,
            scenario,
            payload,
            counted,
            times: Vec::new(),
        })
    }

    /// The rules that the answer names.
    pub fn rules(&self) -> Result<Vec<String>> {
        Ok(rules_named(&serde_json::from_slice(&self.counted.output)?))
    }

    fn time(&mut self) -> Result<()> {
        if let Some(module) = &self.subject.timed {
            let start = Instant::now();
            module.call(
                GuestOperation::Validate,
                &self.payload,
                &self.scenario.world,
            )?;
            self.times.push(start.elapsed());
        }
        Ok(())
    }

    fn figures(mut self) -> Figures {
        self.times.sort();
        let median = self.times.get(self.times.len() / 2);
        Figures {
            module: self.subject.name.clone(),
            median: median.map(|time| time.as_secs_f64() * 1e6),
            fuel: self.counted.fuel.map(|fuel| fuel as f64),
        }
    }
}

/// What one module took for one request.
pub struct Figures {
    pub module: String,
    /// In microseconds.
    pub median: Option<f64>,
    pub fuel: Option<f64>,
}

/// Runs the trials in turn, so that a slow moment of the machine falls on both.
pub fn interleaved(mut trials: [Trial<'_>; 2], rounds: usize) -> Result<[Figures; 2]> {
    for _ in 0..rounds {
        trials.iter_mut().try_for_each(Trial::time)?;
    }
    Ok(trials.map(Trial::figures))
}
