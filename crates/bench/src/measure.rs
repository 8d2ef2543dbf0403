//! Times calls and counts their fuel.

use std::time::{Duration, Instant};

use anyhow::Result;
use fleetwarden_host::{CallOutput, GuestOperation, Host, HostOptions, Module};
use fleetwarden_tests::rules_named;

use crate::scenario::Scenario;

/// One host for timing and one for counting fuel, because counting slows a module down.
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

    pub fn load(&self, name: &str, wasm: &[u8]) -> Result<MeasuredModule> {
        Ok(MeasuredModule {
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
pub struct MeasuredModule {
    name: String,
    timed: Option<Module>,
    counted: Module,
}

impl MeasuredModule {
    pub fn with_grants_of(mut self, other: &Self) -> Self {
        for module in self.timed.iter_mut().chain([&mut self.counted]) {
            module.metadata_mut().clone_from(other.counted.metadata());
        }
        self
    }
}

/// One module on one request.
pub struct Trial<'a> {
    module: &'a MeasuredModule,
    scenario: &'a Scenario,
    payload: Vec<u8>,
    counted: CallOutput,
    times: Vec<Duration>,
}

impl<'a> Trial<'a> {
    /// Makes the one call that counts fuel.
    pub fn new(module: &'a MeasuredModule, scenario: &'a Scenario, settings: &str) -> Result<Self> {
        // `Module::payload` is not used, because it would drop the keys of a raw request for a
        // baseline.
        let payload = format!(
            r#"{{"request":{},"settings":{settings}}}"#,
            scenario.request
        )
        .into_bytes();
        let counted = module
            .counted
            .call(GuestOperation::Validate, &payload, &scenario.world)?;
        Ok(Self {
            module,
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
        if let Some(timed) = &self.module.timed {
            let start = Instant::now();
            timed.call(
                GuestOperation::Validate,
                &self.payload,
                &self.scenario.world,
            )?;
            self.times.push(start.elapsed());
        }
        Ok(())
    }

    fn measurement(mut self) -> Measurement {
        self.times.sort();
        let median = self.times.get(self.times.len() / 2);
        Measurement {
            module: self.module.name.clone(),
            median: median.map(|time| time.as_secs_f64() * 1e6),
            fuel: self.counted.fuel.map(|fuel| fuel as f64),
        }
    }
}

/// What one module took for one request.
pub struct Measurement {
    pub module: String,
    /// In microseconds.
    pub median: Option<f64>,
    pub fuel: Option<f64>,
}

/// Runs the trials in turn, so that a slow moment of the machine falls on both.
pub fn interleaved(mut trials: [Trial<'_>; 2], rounds: usize) -> Result<[Measurement; 2]> {
    for _ in 0..rounds {
        trials.iter_mut().try_for_each(Trial::time)?;
    }
    Ok(trials.map(Trial::measurement))
}
