//! `fleetwarden explain`: the manual's entries for the rules, or the states of an adapter.

use std::io;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use fleetwarden_check::{Config, Installer, RunStatus, explain_chart_settings};
use fleetwarden_manifests::text::printable;
use fleetwarden_manifests::{Reader, Role};
use fleetwarden_render::files;
use fleetwarden_rules::{Configured, Explanation, Level, PolicyName, nearest};

use crate::console::{self, BOLD};
use crate::input;

/// Lists the rules, or explains a rule or the limits on a kind's names
#[derive(clap::Args)]
pub struct Args {
    /// A rule's id; a policy's name, to list its rules; a kind, as Kind or group/Kind; or an adapter's task config, to list its states
    #[arg(value_name = "RULE|KIND|FILE")]
    rule: Option<String>,
    #[command(flatten)]
    policies: input::Policies,
    /// Print only the Mermaid diagram of the rule's transitions
    #[arg(long, requires = "rule")]
    diagram: bool,
}

/// A rule, and the name of its policy.
type ListedRule = (&'static str, Explanation);

pub fn rules(config: &Config) -> Vec<ListedRule> {
    let mut entries = Vec::new();
    for policy in config.policies() {
        let rules = policy.explain().into_iter();
        entries.extend(rules.map(|rule| (policy.name().as_str(), rule)));
    }
    entries.extend([explain_chart_settings(), Installer::explain()]);
    let common = PolicyName::explain_common().into_iter();
    entries.extend(common.map(|rule| ("every policy", rule)));
    entries
}

pub fn run(args: &Args) -> anyhow::Result<RunStatus> {
    let config = args.policies.load(&[])?.0;
    let entries = rules(&config);
    let is_known = |word: &&str| {
        entries
            .iter()
            .any(|(policy, entry)| policy == word || entry.rule == *word)
    };
    if let Some(word) = args.rule.as_deref().filter(|word| !is_known(word)) {
        let file = Path::new(word);
        let of_kind = rules_for_kind(&config, word);
        if !of_kind.is_empty() && !file.is_file() {
            ensure!(!args.diagram, "`{word}` has no diagram");
            console::print(&Vec::from_iter(of_kind.iter().map(page)).join("\n"))?;
            return Ok(RunStatus::Passed);
        }
        if file == "-" || file.is_file() || file.extension().is_some() {
            return list_states(file);
        }
        ensure!(
            !word.contains('/') && !word.starts_with(char::is_uppercase),
            "no rule limits the names of the kind `{word}`; write a kind as Kind or group/Kind"
        );
    }
    console::print(&match &args.rule {
        None => list(&entries.iter().collect::<Vec<_>>()),
        Some(wanted) => describe(&entries, wanted, args.diagram)?,
    })?;
    Ok(RunStatus::Passed)
}

/// The rules for `Kind`, `group/Kind`, `group/version/Kind`, or kubectl's `kind.group`.
fn rules_for_kind(config: &Config, word: &str) -> Vec<ListedRule> {
    let (group, name) = match (word.rsplit_once('/'), word.split_once('.')) {
        (Some((api_version, name)), _) => (api_version.split('/').next(), name),
        (None, Some((name, group))) => (Some(group), name),
        (None, None) => (None, word),
    };
    let of_policy = |policy: &Configured| {
        let name_of_policy = policy.name().as_str();
        let rules = policy.explain_kind(group, name).into_iter();
        rules.map(move |rule| (name_of_policy, rule))
    };
    config.policies().flat_map(of_policy).collect()
}

fn list_states(file: &Path) -> anyhow::Result<RunStatus> {
    let name = files::name(file);
    let bytes = files::read(file).with_context(|| format!("cannot read {name}"))?;
    let mut reader = Reader::new("default");
    reader.add_found(&name, &bytes, Role::Plain);
    let (tables, report) = fleetwarden_check::state_tables(reader.inputs(), input::now()?);
    ensure!(
        !tables.is_empty() || !report.problems.is_empty(),
        "there is no adapter task config in {name}"
    );
    console::eprint(&report.problems_to_text(console::colour(&io::stderr())));
    let tables = Vec::from_iter(tables.into_iter().map(|table| table.text));
    console::print(&tables.join("\n"))?;
    Ok(report.status(Level::Deny))
}

fn describe(entries: &[ListedRule], wanted: &str, only_diagram: bool) -> anyhow::Result<String> {
    let wanted = wanted.trim_matches(['[', ']']);
    let is_policy = entries.iter().any(|(policy, _)| *policy == wanted);
    let chosen = entries
        .iter()
        .filter(|(policy, rule)| wanted == if is_policy { *policy } else { &rule.rule });
    let chosen: Vec<_> = chosen.collect();
    if chosen.is_empty() {
        let names = entries
            .iter()
            .flat_map(|(policy, rule)| [*policy, &rule.rule]);
        let names = Vec::from_iter(names);
        let has_prefix = |name: &&str| !wanted.is_empty() && name.starts_with(wanted);
        match nearest(wanted, &names).or_else(|| names.iter().copied().find(has_prefix)) {
            Some(name) => bail!("there is no rule `{wanted}`; did you mean `{name}`?"),
            None => bail!("there is no rule `{wanted}`; `fleetwarden explain` lists them"),
        }
    }
    let diagrams = chosen
        .iter()
        .filter_map(|(_, rule)| rule.diagram.as_deref());
    if only_diagram {
        let diagrams: Vec<_> = diagrams.map(lines).collect();
        ensure!(!diagrams.is_empty(), "`{wanted}` has no diagram");
        Ok(diagrams.join("\n"))
    } else if is_policy {
        Ok(list(&chosen) + &diagrams.map(fenced).collect::<String>())
    } else {
        Ok(chosen.into_iter().map(page).collect::<Vec<_>>().join("\n"))
    }
}

fn list(entries: &[&ListedRule]) -> String {
    let groups = entries
        .chunk_by(|(left, _), (right, _)| left == right)
        .map(|group| {
            let policy = group.first().map_or("", |(policy, _)| policy);
            let width = group
                .iter()
                .map(|(_, rule)| rule.rule.len())
                .max()
                .unwrap_or(0);
            let rows = group.iter().map(|(_, rule)| {
                format!(
                    "  {:width$}  {:4}  {}\n",
                    rule.rule,
                    rule.default,
                    printable(&rule.what)
                )
            });
            format!("{BOLD}{policy}{BOLD:#}\n{}", rows.collect::<String>())
        });
    groups.collect::<Vec<_>>().join("\n")
}

fn page((policy, rule): &ListedRule) -> String {
    let (id, default) = (&rule.rule, rule.default);
    let mut page = format!(
        "{BOLD}{id}{BOLD:#} ({policy}, {default} by default)\n\n{}",
        lines(&rule.what)
    );
    for (heading, text) in [
        ("Why", &rule.why),
        ("Example", &rule.example),
        ("Fix", &rule.fix),
    ] {
        if !text.is_empty() {
            page += &format!("\n{BOLD}{heading}{BOLD:#}\n{}", lines(text));
        }
    }
    page + &rule.diagram.as_deref().map(fenced).unwrap_or_default()
}

fn fenced(diagram: &str) -> String {
    format!("\n```mermaid\n{}```\n", lines(diagram))
}

/// Text that may come from a config file, with its line breaks kept.
fn lines(text: &str) -> String {
    text.lines()
        .map(|line| format!("{}\n", printable(line)))
        .collect()
}
