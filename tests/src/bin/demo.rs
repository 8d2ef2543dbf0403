//! `make demo`: runs the cases in `tests/demo/` through the built modules, and prints each verdict.

use std::io::{ErrorKind, Write};
use std::thread;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result, ensure};
use fleetwarden_check::{Case, StepOutcome};
use fleetwarden_tests::{BuiltPolicy, entries, read_case, root};

const WIDTH: usize = 100;
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const RED: Style = AnsiColor::Red.on_default().bold();
const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
const GREEN: Style = AnsiColor::Green.on_default().bold();

/// Where the text beside a verdict starts.
const INDENT: &str = "           ";

const CLOSING: &str = "Each verdict is from a module in dist/. On your own files: cargo run -p fleetwarden -- check PATH\n";

fn main() -> Result<()> {
    let policies = BuiltPolicy::all()?;
    let paths = entries(&root().join("tests/demo"))?;
    let cases: Vec<_> = paths
        .iter()
        .map(|path| read_case(path))
        .collect::<Result<_>>()?;
    // Compiling the modules takes seconds. Each keeps its result, also an error, for its case.
    thread::scope(|scope| {
        for policy in &policies {
            if cases.iter().any(|case| case.policy == policy.name) {
                scope.spawn(|| policy.module().is_ok());
            }
        }
    });
    for (number, case) in (1..).zip(cases) {
        let policy = policies.iter().find(|policy| policy.name == case.policy);
        let verdicts = verdicts(&case, policy.context("the policy has no folder")?)?;
        let Case { title, policy, .. } = case;
        print(&format!(
            "{BOLD}{number}. {title}{BOLD:#} {DIM}({policy}){DIM:#}\n{verdicts}\n"
        ))?;
    }
    print(CLOSING)
}

fn verdicts(case: &Case, policy: &BuiltPolicy) -> Result<String> {
    let outcome = case.run_against(&mut |call| policy.answer(call));
    // This also makes sure that the module's answer is the one that the findings make.
    let failures = outcome.failures().join("\n");
    ensure!(outcome.passed(), "{}:\n{failures}", case.title);
    outcome.steps.iter().map(verdict).collect()
}

/// The module's answer, with the cause of each finding or else the step's title.
fn verdict(step: &StepOutcome) -> Result<String> {
    let response = step.response.as_ref().context("a step sends no request")?;
    let (style, word) = match (response.accepted, response.warnings.is_empty()) {
        (false, _) => (RED, "DENIED"),
        (true, false) => (YELLOW, "WARNED"),
        (true, true) => (GREEN, "ALLOWED"),
    };
    let causes: Vec<_> = step
        .findings
        .iter()
        .map(|(_, finding)| &*finding.cause)
        .collect();
    let text = if causes.is_empty() {
        step.summary.clone()
    } else {
        causes.join("\n")
    };
    // Names stay whole, so that they can be copied.
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(INDENT)
        .subsequent_indent(INDENT)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    let text = textwrap::fill(&text, options);
    Ok(format!(
        "   {style}{word:<7}{style:#} {}\n",
        text.trim_start()
    ))
}

/// A reader that has gone away, as `head` does, is no error.
fn print(text: &str) -> Result<()> {
    match anstream::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result?),
    }
}
