//! `make bench`: what each module costs above an empty one, beside a baseline.

mod measure;
mod scenario;
mod table;

use std::fs;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use fleetwarden_tests::{BuiltPolicy, root};

use self::measure::{Hosts, Trial};
use self::scenario::BaselineModule;

/// Measures the built modules, with a fresh instance for every request.
#[derive(Parser)]
struct Arguments {
    /// Timed calls for each row. With 0, only fuel and memory are measured.
    #[arg(long, default_value_t = 2000)]
    rounds: usize,
    /// Only the policies whose name holds this.
    #[arg(default_value = "")]
    filter: String,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let hosts = Hosts::new(arguments.rounds > 0)?;
    let baseline = |name: &str| {
        let path = format!("target/baselines/wasm32-unknown-unknown/release/{name}.wasm");
        let wasm = fs::read(root().join(&path))
            .with_context(|| format!("cannot read {path}; run `make bench`"))?;
        hosts.load(name, &wasm)
    };
    let (empty, conventional, skim) = (
        baseline("empty")?,
        baseline("conventional")?,
        baseline("skim")?,
    );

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
            eprintln!("measuring {} on {}", policy.name, scenario.title);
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
            let trials = [Trial::new(&empty, &scenario, "{}")?, baseline, ours];
            groups.push((
                scenario.title.clone(),
                measure::interleaved(trials, arguments.rounds)?,
            ));
        }
    }
    print!("{}", table::markdown(&groups));
    Ok(())
}
