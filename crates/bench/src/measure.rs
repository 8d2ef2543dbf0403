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
            size: wasm.len(),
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
    size: usize,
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
        let percentile = |p: usize| {
            self.times
                .get(self.times.len() * p / 100)
                .map(|time| time.as_secs_f64() * 1e6)
        };
        Figures {
            module: self.subject.name.clone(),
            size: self.subject.size,
            median: percentile(50),
            p99: percentile(99),
            fuel: self.counted.fuel.map(|fuel| fuel as f64),
            memory: self.counted.peak_memory,
        }
    }
}

/// One row of the table. Times are in microseconds, and sizes in bytes.
pub struct Figures {
    pub module: String,
    pub size: usize,
    pub median: Option<f64>,
    pub p99: Option<f64>,
    pub fuel: Option<f64>,
    pub memory: usize,
}

/// Runs the trials in turn, so that a slow moment of the machine falls on all of them. Every
/// other round swaps two, so that each follows the other two equally often.
pub fn interleaved(mut trials: [Trial<'_>; 3], rounds: usize) -> Result<[Figures; 3]> {
    for round in 0..rounds {
        let [first, second, third] = &mut trials;
        let order = if round % 2 == 0 {
            [first, second, third]
        } else {
            [first, third, second]
        };
        order.into_iter().try_for_each(Trial::time)?;
    }
    Ok(trials.map(Trial::figures))
}
