//! What must hold for any input. A panic is a failure too.

use anyhow::{Result, ensure};
use fleetwarden_check::{Clock, Colour, Config, Installer, RunStatus};
use fleetwarden_manifests::Reader;
use fleetwarden_rules::{Finding, Level, PolicyName, Timestamp};
use serde_json::Value;

use crate::samples::{Playback, Sample};

/// Checks that a verdict keeps to Kubernetes' limits and explains each refusal. Only
/// `deletion-protection` may refuse a DELETE, and it must say how to lift the protection.
pub fn verdict(sample: &Sample) -> Result<()> {
    let policy = match sample.policy.load(&sample.settings) {
        Ok(policy) => policy,
        Err(error) => {
            ensure!(
                !error.cause().is_empty(),
                "settings are refused with no cause"
            );
            return Ok(());
        }
    };
    let Ok(verdict) = policy.admit(&sample.request, &Playback::of(sample)) else {
        return Ok(());
    };
    let response = verdict.response();
    ensure!(
        response.accepted == response.message.is_none(),
        "{response:?}"
    );
    ensure!(response.warnings.concat().len() <= 4096, "{response:?}");
    for warning in &response.warnings {
        let fits = warning.len() <= 256 && !warning.contains(char::is_control);
        ensure!(fits && warning.starts_with('['), "bad warning: {warning:?}");
    }
    if !response.accepted {
        let request: Value = serde_json::from_str(&sample.request).unwrap_or_default();
        let is_delete = request["operation"] == "DELETE" && request["report"].is_null();
        let can_be_lifted = |finding: &Finding| {
            finding.level == Level::Warn
                // Only `onLookupError: deny` makes a denial of this.
                || finding.rule == Finding::LOOKUP_FAILED
                || ["To do this on purpose", "Delete "]
                    .iter()
                    .any(|start| finding.fix.starts_with(start))
        };
        let is_protected = sample.policy == PolicyName::DeletionProtection
            && verdict.findings().iter().all(can_be_lifted);
        ensure!(
            !is_delete || is_protected,
            "a DELETE is refused: {response:?}"
        );
    }
    Ok(())
}

/// Checks that every output format prints the report on a file without control characters, and that
/// empty input does not pass.
pub fn report(bytes: &[u8]) -> Result<()> {
    let inputs = Reader::new("default").read("input.yaml", bytes);
    let clock = Clock::Chosen(Timestamp::from_unix(1_767_225_600));
    let mut report = fleetwarden_check::check(&inputs, &Config::read(b"")?, clock);
    report.merge([Installer::new("system:serviceaccount:ci:deployer", &inputs).check(&inputs)]);

    for json in [report.to_json(), report.to_sarif()] {
        serde_json::from_str::<Value>(&json)?;
    }
    let texts = [
        report.to_text(Colour::Off),
        report.problems_to_text(Colour::Off),
        report.to_github(),
        report.to_junit(Level::Deny),
    ];
    for text in texts {
        let is_control = |character: char| character.is_control() && character != '\n';
        ensure!(
            !text.contains(is_control),
            "a control character is printed: {text:?}"
        );
    }
    let blank = bytes.trim_ascii().is_empty();
    ensure!(
        !blank || report.status(Level::Deny) == RunStatus::Incomplete,
        "empty input passes"
    );
    Ok(())
}
