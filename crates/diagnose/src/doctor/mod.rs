//! `doctor`: whether the policies in a cluster do anything.

mod audit;
mod dry_run;
mod grants;
mod protection;

use std::collections::BTreeSet;

use fleetwarden_manifests::text::{count, printable, some_of};
use fleetwarden_rules::{PolicyName, Timestamp};
use serde::Serialize;
use serde_json::Value;

use super::installed::Installed;
use super::{Answer, Coverage, ObjectSource, Query, Unanswerable, Unread};

/// The number of faults that a check names.
const SHOWN: usize = 10;

/// A cluster that also accepts server-side dry runs.
pub trait Server: ObjectSource {
    /// Creates an object of the query's kind and namespace, as a server-side dry run.
    fn dry_run(&self, query: &Query, object: &Value) -> Result<Reply, Unread>;

    /// Deletes the object that the query names, as a server-side dry run.
    fn dry_run_deletion(&self, query: &Query) -> Result<Reply, Unread>;
}

/// The API server's response to a write, which may be a refusal.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// The object, or the refusal's Status.
    pub body: Value,
    /// Whether the API server would have stored the object.
    pub is_accepted: bool,
    /// The response's `Warning` headers.
    pub warnings: Vec<String>,
}

/// The result of `doctor`.
#[derive(Debug, Default, Serialize)]
pub struct Checkup {
    /// The checks, in the order in which a fault would stop a policy.
    pub checks: Vec<Check>,
    #[serde(flatten)]
    coverage: Coverage,
}

/// One thing that must hold.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The check's id.
    pub name: &'static str,
    /// Whether the check ran and passed.
    pub ok: bool,
    /// The summary of a pass, or the faults.
    pub message: String,
    /// The advice, which is empty if the check passed.
    pub fix: String,
    #[serde(skip)]
    is_unknown: bool,
}

/// The faults that a check found, the summary to print if there are none, and the fix.
struct Observation {
    faults: Vec<String>,
    summary: String,
    fix: String,
}

impl Checkup {
    fn add(&mut self, name: &'static str, seen: Result<Observation, Unread>) {
        let is_unknown = seen.is_err();
        let (ok, message, fix) = match seen {
            Ok(Observation {
                faults, summary, ..
            }) if faults.is_empty() => (true, summary, String::new()),
            Ok(Observation { faults, fix, .. }) => {
                let more = faults
                    .len()
                    .checked_sub(SHOWN)
                    .filter(|more| *more > 0)
                    .map(|more| format!("And {more} more."));
                // Text from a server must not start a line of its own.
                let shown = faults
                    .iter()
                    .take(SHOWN)
                    .map(|fault| fault.replace('\n', " "));
                (false, Vec::from_iter(shown.chain(more)).join("\n"), fix)
            }
            Err(unread) => {
                let message = format!("Not checked: {unread}").replace('\n', " ");
                self.coverage.add_unread([unread]);
                (
                    false,
                    message,
                    "Run it again as someone who may, such as a cluster administrator.".into(),
                )
            }
        };
        self.checks.push(Check {
            name,
            ok,
            message,
            fix,
            is_unknown,
        });
    }
}

impl Answer for Checkup {
    fn has_findings(&self) -> bool {
        self.checks
            .iter()
            .any(|check| !check.ok && !check.is_unknown)
    }

    fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    fn body(&self) -> String {
        let entries = self.checks.iter().map(|check| {
            let mark = match (check.ok, check.is_unknown) {
                (true, _) => "ok",
                (false, true) => "?",
                (false, false) => "FAIL",
            };
            let fix = (!check.ok).then(|| format!("fix: {}", check.fix));
            let lines = Vec::from_iter(check.message.lines().chain(fix.as_deref()).map(printable));
            format!("{mark:4}  {}: {}\n", check.name, lines.join("\n        "))
        });
        let passed = self.checks.iter().filter(|check| check.ok).count();
        format!(
            "{}{passed} of {} passed\n",
            String::from_iter(entries),
            count(self.checks.len(), "check")
        )
    }
}

/// Runs every check. The dry runs are made in `namespace`.
pub fn answer(
    server: &impl Server,
    namespace: &str,
    now: Timestamp,
) -> Result<Checkup, Unanswerable> {
    let discovery = server.discover()?;
    let policies = Installed::all(server)?;
    let mut checkup = Checkup::default();
    checkup.add("policies-active", Ok(active(&policies)));
    if !policies.is_empty() {
        checkup.add("no-leftovers", Ok(leftovers(&policies)));
        checkup.add(
            "policy-server-grants",
            grants::of_policy_server(server, discovery, &policies),
        );
        checkup.add(
            "audit-scanner-grants",
            grants::of_scanner(server, discovery, &policies),
        );
        checkup.add("kinds-audited", Ok(audit::coverage(discovery, &policies)));
        checkup.add(
            "dry-run",
            dry_run::refusals(server, &policies, namespace, now),
        );
    }
    let mut installed = policies.iter();
    if let Some(installed) =
        installed.find(|installed| installed.policy == PolicyName::DeletionProtection)
    {
        checkup.add("marks-hold", protection::refusals(server, discovery, now));
        if let Some(note) = protection::risk_of_hanging(server, installed) {
            checkup.coverage.note(note);
        }
    }
    for line in BTreeSet::from_iter(
        policies
            .iter()
            .flat_map(|installed| installed.ending_exemptions(now)),
    ) {
        checkup.coverage.note(line);
    }
    Ok(checkup)
}

fn active(policies: &[Installed]) -> Observation {
    let Some(first) = policies.first() else {
        return Observation {
            faults: vec!["No ClusterAdmissionPolicy runs a module of fleetwarden.".into()],
            summary: String::new(),
            fix: "Install Kubewarden, and then the chart.".into(),
        };
    };
    let idle = policies.iter().filter(|installed| !installed.is_active());
    let server = idle.clone().next().unwrap_or(first).server();
    let modes = policies
        .iter()
        .map(|installed| format!("{} ({})", installed.policy, installed.stage()));
    Observation {
        faults: idle
            .map(|installed| {
                format!(
                    "{} is not active: its status is {}.",
                    installed.name(),
                    installed.status()
                )
            })
            .collect(),
        summary: format!("{}.", some_of(BTreeSet::from_iter(modes), SHOWN)),
        fix: format!(
            "Read the log of Deployment policy-server-{server}. Most often it cannot pull or verify a module."
        ),
    }
}

/// A policy that changes its server or its mode gets a new name, and the old object must go.
fn leftovers(policies: &[Installed]) -> Observation {
    let pairs = policies.iter().enumerate().flat_map(|(index, first)| {
        policies
            .iter()
            .skip(index + 1)
            .map(move |second| (first, second))
    });
    let faults = pairs
        .filter(|(first, second)| first.duplicates(second))
        .map(|(first, second)| {
            let [first, second] =
                [first, second].map(|policy| format!("{} ({})", policy.name(), policy.stage()));
            format!("{first} and {second} are sent the same writes, so the stricter one decides.")
        });
    Observation {
        faults: faults.collect(),
        summary: "Each policy is installed once.".into(),
        fix: "Delete the ClusterAdmissionPolicy that the chart no longer renders, or have your deploy tool prune it.".into(),
    }
}
