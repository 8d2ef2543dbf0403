//! `make demo`: runs the cases tagged `demo` through the built modules and prints each verdict.

use std::io::{self, ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Result, ensure};
use fleetwarden_check::{Case, StepOutcome};
use fleetwarden_rules::Response;
use fleetwarden_tests::Policy;
use serde_json::Value;

const WIDTH: usize = 96;
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const RED: Style = AnsiColor::Red.on_default().bold();
const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
const GREEN: Style = AnsiColor::Green.on_default().bold();

const OPENING: &str = "Kubernetes asks an admission policy before it stores a change. Each policy \
    below is a WebAssembly module, run here under wasmtime as Kubewarden runs it in a cluster.";

fn main() -> Result<()> {
    match run(&mut anstream::stdout().lock()) {
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|it| it.kind() == ErrorKind::BrokenPipe) =>
        {
            Ok(())
        }
        result => result,
    }
}

fn run(out: &mut impl Write) -> Result<()> {
    writeln!(out)?;
    paragraph(out, "", OPENING)?;
    let mut responses = Vec::new();
    for policy in Policy::all()? {
        heading(out, &policy)?;
        for case in &policy.demo_cases()? {
            responses.extend(show(out, &policy, case)?);
        }
    }
    let total = responses.len();
    let denied = responses.iter().filter(|it| !it.accepted).count();
    let warned = responses
        .iter()
        .filter(|it| it.accepted && !it.warnings.is_empty())
        .count();
    let allowed = total - denied - warned;
    writeln!(
        out,
        "\n{total} requests: {denied} denied, {warned} allowed with a warning, {allowed} allowed."
    )?;
    writeln!(
        out,
        "To check your own manifests: cargo run --package fleetwarden -- check PATH"
    )?;
    Ok(())
}

fn heading(out: &mut impl Write, policy: &Policy) -> Result<()> {
    let (name, size) = (policy.name, policy.wasm()?.len().div_ceil(1000));
    let line = "=".repeat(WIDTH);
    writeln!(
        out,
        "\n{DIM}{line}{DIM:#}\n{BOLD}{name}{BOLD:#}  {DIM}dist/{name}.wasm, {size} KB{DIM:#}"
    )?;
    let annotations = &policy.module()?.metadata().annotations;
    if let Some(description) = annotations.get("io.kubewarden.policy.description") {
        paragraph(out, "", description.trim())?;
    }
    Ok(())
}

/// Prints the requests of one case, and returns the module's answers.
fn show(out: &mut impl Write, policy: &Policy, case: &Case) -> Result<Vec<Response>> {
    let mut users = Vec::new();
    let outcome = case.run_against(&mut |call| {
        let request: Value = serde_json::from_str(call.request).map_err(|it| it.to_string())?;
        users.push(
            request
                .pointer("/userInfo/username")
                .and_then(Value::as_str)
                .map(str::to_owned),
        );
        policy.answer(call)
    });
    // This also makes sure that the module's answer is the one that the findings below make.
    ensure!(
        outcome.passed(),
        "{}:\n{}",
        case.title,
        outcome.failures().join("\n")
    );

    writeln!(out, "\n  {BOLD}{}{BOLD:#}", case.title)?;
    if case.settings() != "{}" {
        paragraph(out, "  with the settings ", case.settings())?;
    }
    let answered = outcome
        .steps
        .iter()
        .filter_map(|step| Some((step, step.response.as_ref()?)));
    for ((step, response), user) in answered.zip(users) {
        verdict(out, step, response, user.as_deref())?;
    }
    Ok(outcome
        .steps
        .into_iter()
        .filter_map(|step| step.response)
        .collect())
}

fn verdict(
    out: &mut impl Write,
    step: &StepOutcome,
    response: &Response,
    user: Option<&str>,
) -> io::Result<()> {
    let (style, word) = match (response.accepted, response.warnings.is_empty()) {
        (false, _) => (RED, "DENIED"),
        (true, false) => (YELLOW, "WARNED"),
        (true, true) => (GREEN, "ALLOWED"),
    };
    writeln!(out, "\n    {style}{word:<8}{style:#} {}", step.summary)?;
    if let Some(user) = user {
        writeln!(out, "    by       {user}")?;
    }
    for (_, finding) in &step.findings {
        writeln!(out, "    rule     {}", finding.rule)?;
        paragraph(out, "    cause    ", &finding.cause)?;
        paragraph(out, "    fix      ", &finding.fix)?;
    }
    Ok(())
}

/// Wraps text under its label. Names and flags stay whole, so that they can be copied.
fn paragraph(out: &mut impl Write, label: &str, text: &str) -> io::Result<()> {
    let indent = " ".repeat(label.len());
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(label)
        .subsequent_indent(&indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    writeln!(out, "{}", textwrap::fill(text, options))
}
