//! `fleetwarden completions`: a shell's script, which also offers the rules' ids.

use clap::builder::PossibleValuesParser;
use clap_complete::Shell;
use fleetwarden_check::{Config, RunStatus};
use fleetwarden_rules::PolicyName;

use crate::{console, explain};

pub fn run(shell: Shell, command: clap::Command) -> anyhow::Result<RunStatus> {
    let rules = explain::rules(&Config::read(b"")?);
    let mut words = Vec::from_iter(rules.into_iter().map(|(_, rule)| rule.rule));
    words.extend(PolicyName::ALL.iter().map(ToString::to_string));
    // Only completions get a list of values, since the argument also takes a file, or the id of a
    // user's own rule.
    let offered = PossibleValuesParser::new(words.clone());
    let mut command = command.mut_subcommand("explain", |subcommand| {
        subcommand.mut_arg("rule", |arg| arg.value_parser(offered))
    });
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "fleetwarden", &mut script);
    let mut script = String::from_utf8(script)?;
    // clap_complete gives fish no values for a positional argument.
    if shell == Shell::Fish {
        script += &format!(
            "complete -c fleetwarden -n '__fish_seen_subcommand_from explain' -a '{}'\n",
            words.join(" ")
        );
    }
    console::print(&script)?;
    Ok(RunStatus::Passed)
}
