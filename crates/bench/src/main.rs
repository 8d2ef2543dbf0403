//! `make bench` compares the fuel that each module uses with that of a baseline module.

mod measure;
mod scenario;
mod table;

use std::fs;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use fleetwarden_tests::{BuiltPolicy, baseline};

use self::measure::{Hosts, Trial};
use self::scenario::BaselineModule;

/// Measures the built modules, with a fresh instance for every request.
#[derive(Parser)]
struct Arguments {
    /// Timed calls for each row. With 0, only fuel is measured.
    #[arg(long, default_value_t = 0)]
    rounds: usize,
    /// Measure only the policies whose name contains this text.
    #[arg(default_value = "")]
    filter: String,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let hosts = Hosts::new(arguments.rounds > 0)?;
    let load = |name: &str| {
        let path = baseline(name);
        let wasm = fs::read(&path)
            .with_context(|| format!("cannot read {}; run `make bench`", path.display()))?;
        hosts.load(name, &wasm)
    };
    let (conventional, skim) = (load("conventional")?, load("skim")?);

    let mut policies = BuiltPolicy::all()?;
    policies.retain(|policy| policy.name.as_str().contains(&arguments.filter));
    ensure!(
        !policies.is_empty(),
        "no policy's name holds `{}`",
        arguments.filter
    );
    let mut groups = Vec::new();
    for policy in policies {
        let module = hosts.load(policy.name.as_str(), &policy.wasm()?)?;
        let skim = skim.clone().with_grants_of(&module);
        for scenario in scenario::of(policy.name)? {
            let ours = Trial::new(&module, &scenario, &scenario.settings.to_string())?;
            ensure!(
                ours.rules()? == scenario.rules,
                "{} gave other findings than {:?}",
                scenario.title,
                scenario.rules
            );
            let baseline = match scenario.baseline {
                BaselineModule::Conventional => Trial::new(&conventional, &scenario, "{}")?,
                BaselineModule::Skim => Trial::new(&skim, &scenario, &scenario.world.calls())?,
            };
            groups.push((
                scenario.title.clone(),
                measure::interleaved([baseline, ours], arguments.rounds)?,
            ));
        }
    }
    print!("{}", table::text(&groups));
    Ok(())
}
