//! `fleetwarden test`: runs cases.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use fleetwarden_check::{Case, CaseOutcome, Config, RuleCoverage, RunStatus};
use fleetwarden_manifests::text::printable;
use fleetwarden_render::files;

use crate::console::{self, GREEN, RED};
use crate::input;

/// Runs cases: requests, with the findings that each must give
#[derive(clap::Args)]
#[command(after_help = "A case with no `settings` of its own runs under those of --config.")]
pub struct Args {
    /// Case files, or folders of them
    #[arg(required_unless_present = "filename", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The same as PATH, as kubectl takes it; may be repeated
    #[arg(short, long, value_name = "PATH")]
    filename: Vec<PathBuf>,
    #[command(flatten)]
    policies: input::Policies,
    /// Show the findings of every step, also where it passes
    #[arg(short, long)]
    verbose: bool,
}

pub fn run(args: &Args) -> anyhow::Result<RunStatus> {
    let paths = Vec::from_iter(
        args.paths
            .iter()
            .chain(&args.filename)
            .map(PathBuf::as_path),
    );
    let (config, config_note) = args.policies.load(&paths)?;
    let mut run = TestRun {
        args,
        config: &config,
        config_coverage: RuleCoverage::default(),
        inline_coverage: RuleCoverage::default(),
    };
    config
        .policies()
        .for_each(|policy| run.config_coverage.add_rules_of(policy));
    let (mut passed, mut failed, mut unreadable) = (0, 0, 0);
    for path in paths {
        let mut found = files::find(path, &["yaml", "yml"], &[]);
        found.retain(|entry| !entry.as_ref().is_ok_and(|file| run.is_config(file)));
        if found.is_empty() {
            console::error(&format!("{} holds no case", path.display()));
            unreadable += 1;
        }
        for file in found {
            let file =
                file.map_err(|(path, cause)| anyhow!("cannot read {}: {cause}", path.display()));
            match file.and_then(|file| run.case(&file)) {
                Ok(None) => {}
                Ok(Some((text, has_passed))) => {
                    console::print(&text)?;
                    *if has_passed { &mut passed } else { &mut failed } += 1;
                }
                Err(error) => {
                    console::error(&format!("{error:#}"));
                    unreadable += 1;
                }
            }
        }
    }
    let (status, rest) = match (failed, unreadable) {
        (0, 0) => (RunStatus::Passed, String::new()),
        (_, 0) => (RunStatus::Failed, String::new()),
        _ => (RunStatus::Incomplete, format!(", {unreadable} unreadable")),
    };
    let warnings = [
        run.config_coverage.warnings(&run.inline_coverage),
        run.inline_coverage.warnings(&RuleCoverage::default()),
    ]
    .concat();
    let notes = config_note.into_iter().chain(BTreeSet::from_iter(warnings));
    let notes = String::from_iter(notes.map(|note| format!("note: {}\n", printable(&note))));
    console::print(&format!(
        "\n{notes}{passed} passed, {failed} failed{rest}\n"
    ))?;
    Ok(status)
}

struct TestRun<'a> {
    args: &'a Args,
    config: &'a Config,
    /// The coverage of the config's rules, by the cases that ran under the config.
    config_coverage: RuleCoverage,
    /// The coverage of the rules in cases' own settings.
    inline_coverage: RuleCoverage,
}

impl TestRun<'_> {
    /// Whether this is the config file, which may lie among the cases.
    fn is_config(&self, file: &Path) -> bool {
        let given = self
            .args
            .policies
            .config
            .as_ref()
            .and_then(|path| path.canonicalize().ok());
        file.ends_with(input::CONFIG_FILE)
            || given.is_some_and(|given| file.canonicalize().is_ok_and(|file| file == given))
    }

    /// Runs one case. Returns the text to print and whether the case passed, or `None` if
    /// `--policy` leaves it out.
    fn case(&mut self, path: &Path) -> anyhow::Result<Option<(String, bool)>> {
        let name = files::name(path);
        let beside =
            |file: &str| files::read(&path.with_file_name(file)).map_err(|error| error.to_string());
        let case = input::load(path, |bytes| Case::read(bytes, &beside))?;
        let (policy, chosen) = (case.policy, &self.args.policies.policy);
        if !chosen.is_empty() && !chosen.contains(&policy) {
            return Ok(None);
        }
        let (case, coverage) = if case.has_settings() {
            self.inline_coverage
                .add_rules_of(&policy.load(case.settings())?);
            (case, &mut self.inline_coverage)
        } else {
            let settings = self
                .config
                .settings(policy)
                .with_context(|| format!("{name}: the config has {policy} under `disabled`"))?;
            (case.with_settings(settings), &mut self.config_coverage)
        };
        let outcome = case.run();
        coverage.record(&case, &outcome);
        Ok(Some((
            describe(&name, &case, &outcome, self.args.verbose),
            outcome.passed(),
        )))
    }
}

fn describe(name: &str, case: &Case, outcome: &CaseOutcome, verbose: bool) -> String {
    let title = printable(&case.title);
    let mut text = if outcome.passed() {
        format!("{GREEN}ok{GREEN:#}    {title}\n")
    } else {
        let name = printable(name);
        format!("{RED}FAIL{RED:#}  {title}\n      {name} (- expected, + found)\n")
    };
    let shown = if verbose {
        transcript(outcome)
    } else {
        Vec::new()
    };
    for line in outcome.failures().iter().chain(&shown) {
        text += &format!("      {}\n", printable(line));
    }
    text
}

fn transcript(outcome: &CaseOutcome) -> Vec<String> {
    let steps = outcome.steps.iter().flat_map(|step| {
        let findings = step.findings.iter();
        let findings =
            findings.map(|(_, finding)| format!("  {} {}", finding.level, finding.message()));
        std::iter::once(step.summary.clone()).chain(findings)
    });
    steps.collect()
}
