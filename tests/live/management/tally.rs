//! The writes and findings in a management cluster's audit log, by writer.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use crate::kubewarden::webhooks;
use crate::rig::ControlPlane;
use crate::rig::audit_log::{Event, Finding};

/// The writer under which impersonated writes are counted.
const PLANTED: &str = "planted faults";

#[derive(Default)]
struct Writer {
    writes: usize,
    findings: BTreeMap<Finding, usize>,
}

/// Prints the counts. Fails unless the findings are just those that were `planted`, and the warnings
/// that are `meant`, each of which is a writer and a rule.
pub fn check(plane: &ControlPlane, planted: &[Finding], meant: &[(&str, &str)]) -> Result<()> {
    let mut writers = BTreeMap::<&str, Writer>::new();
    let mut needless = Vec::new();
    let events = plane.audit_log()?;
    for event in events.iter().filter(|event| event.is_write()) {
        let name = writer(event);
        let writer = writers.entry(name).or_default();
        writer.writes += 1;
        for (finding, message) in event.findings() {
            let is_meant = match (name, &finding) {
                (PLANTED, finding) => planted.contains(finding),
                (name, Finding::Warned { rule }) => meant.contains(&(name, rule.as_str())),
                _ => false,
            };
            if !is_meant {
                let Event { verb, uri, .. } = event;
                needless.push(format!("{name}, {verb} {uri}: {finding:?}: {message}"));
            }
            *writer.findings.entry(finding).or_default() += 1;
        }
    }

    println!("\n{}", plane.folder.join("audit.log").display());
    for (name, Writer { writes, findings }) in &writers {
        let total: usize = findings.values().sum();
        println!("{writes:>6} writes, {total:>2} findings: {name}");
        for (finding, count) in findings {
            println!("{count:>17} {finding:?}");
        }
    }
    for (webhook, calls) in webhooks::calls(&plane.api)? {
        println!("{calls:>6} calls: {webhook}");
    }

    ensure!(needless.is_empty(), "{}", needless.join("\n"));
    // The planted faults must be found, or this reading of the log could miss real ones too.
    let seen = writers.remove(PLANTED).unwrap_or_default().findings;
    ensure!(
        planted.iter().all(|finding| seen.contains_key(finding)),
        "the audit log has only {seen:?} of {planted:?}"
    );
    let failures = webhooks::failures(&plane.api)?;
    ensure!(failures.is_empty(), "writes went unjudged: {failures:#?}");
    Ok(())
}

/// The account of a controller, or the program of a person.
fn writer(event: &Event) -> &str {
    if event.impersonated_user.is_some() {
        PLANTED
    } else if event.user.username.starts_with("system:") {
        (event.user.username).trim_start_matches("system:serviceaccount:")
    } else {
        event.user_agent.split('/').next().unwrap_or_default()
    }
}
