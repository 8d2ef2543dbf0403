//! `doctor`: whether the policies in a cluster do anything.

mod audit;
mod dry_run;
mod grants;
mod installed;
mod protection;

use std::collections::BTreeSet;

use fleetwarden_manifests::text::{count, printable, some_of};
use fleetwarden_rules::{PolicyName, Timestamp};
use serde::Serialize;
use serde_json::Value;

pub use self::installed::{Installed, RolloutStage};
use super::{Answer, Coverage, ObjectSource, Query, Unanswerable, Unread};

/// The field manager of the dry runs. It counts as a deploy tool's, and tells them from real writes in an audit log.
pub const FIELD_MANAGER: &str = "kubectl-fleetwarden";

/// How many faults a check names.
const SHOWN: usize = 10;

/// A cluster that can also be asked what it would do.
pub trait Server: ObjectSource {
    /// Creates an object of the query's kind and namespace, as a server-side dry run.
    fn dry_run(&self, query: &Query, object: &Value) -> Result<Reply, Unread>;

    /// Deletes the object that the query names, as a server-side dry run.
    fn dry_run_deletion(&self, query: &Query) -> Result<Reply, Unread>;
}

/// The API server's answer to a write, also if that is a refusal.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// The object, or the refusal's Status.
    pub body: Value,
    /// Whether it would have stored the object.
    pub is_accepted: bool,
    /// Its warnings.
    pub warnings: Vec<String>,
}

/// The answer.
#[derive(Debug, Default, Serialize)]
pub struct Checkup {
    /// In the order in which a fault would stop a policy.
    pub checks: Vec<Check>,
    #[serde(flatten)]
    coverage: Coverage,
}

/// One thing that must hold.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// What is checked.
    pub name: &'static str,
    /// Whether it was seen to hold.
    pub ok: bool,
    /// What was seen.
    pub message: String,
    /// What to do; empty if it holds.
    pub fix: String,
    #[serde(skip)]
    is_unknown: bool,
}

/// What a check saw: its faults, and the words for when there are none.
struct Seen {
    faults: Vec<String>,
    well: String,
    fix: String,
}

impl Checkup {
    fn add(&mut self, name: &'static str, seen: Result<Seen, Unread>) {
        let is_unknown = seen.is_err();
        let (ok, message, fix) = match seen {
            Ok(Seen { faults, well, .. }) if faults.is_empty() => (true, well, String::new()),
            Ok(Seen { faults, fix, .. }) => {
                let more = faults
                    .len()
                    .checked_sub(SHOWN)
                    .filter(|it| *it > 0)
                    .map(|it| format!("And {it} more."));
                // A server's words must not start a line of their own.
                let shown = faults
                    .iter()
                    .take(SHOWN)
                    .map(|fault| fault.replace('\n', " "));
                (false, Vec::from_iter(shown.chain(more)).join("\n"), fix)
            }
            Err(unread) => {
                let message = format!("Not checked: {unread}").replace('\n', " ");
                self.coverage.miss([unread]);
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
        self.checks.iter().any(|it| !it.ok && !it.is_unknown)
    }

    fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    fn body(&self) -> String {
        let entries = self.checks.iter().map(
            |Check {
                 name,
                 ok,
                 message,
                 fix,
                 is_unknown,
             }| {
                let mark = if *ok {
                    "ok"
                } else if *is_unknown {
                    "?"
                } else {
                    "FAIL"
                };
                let fix = (!ok).then(|| format!("fix: {fix}"));
                let lines = Vec::from_iter(message.lines().chain(fix.as_deref()).map(printable));
                format!("{mark:4}  {name}: {}\n", lines.join("\n        "))
            },
        );
        let passed = self.checks.iter().filter(|it| it.ok).count();
        format!(
            "{}{passed} of {} passed\n",
            String::from_iter(entries),
            count(self.checks.len(), "check")
        )
    }
}

/// `namespace` is where the dry runs are made.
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
    for line in BTreeSet::from_iter(policies.iter().flat_map(|it| it.ending_exemptions(now))) {
        checkup.coverage.note(line);
    }
    Ok(checkup)
}

fn active(policies: &[Installed]) -> Seen {
    let Some(first) = policies.first() else {
        return Seen {
            faults: vec!["No ClusterAdmissionPolicy runs a module of fleetwarden.".into()],
            well: String::new(),
            fix: "Install Kubewarden, and then the chart.".into(),
        };
    };
    let idle = policies.iter().filter(|it| !it.is_active());
    let server = idle.clone().next().unwrap_or(first).server();
    let modes = policies
        .iter()
        .map(|it| format!("{} ({})", it.policy, it.stage()));
    Seen {
        faults: idle
            .map(|it| {
                format!(
                    "{} is not active: its status is {}.",
                    it.name(),
                    it.status()
                )
            })
            .collect(),
        well: format!("{}.", some_of(BTreeSet::from_iter(modes), SHOWN)),
        fix: format!(
            "Read the log of Deployment policy-server-{server}. Most often it cannot pull or verify a module."
        ),
    }
}

/// A policy that changes its server or its mode gets a new name, and the old object must go.
fn leftovers(policies: &[Installed]) -> Seen {
    let pairs = policies.iter().enumerate().flat_map(|(index, first)| {
        policies
            .iter()
            .skip(index + 1)
            .map(move |second| (first, second))
    });
    let faults = pairs
        .filter(|(first, second)| first.repeats(second))
        .map(|(first, second)| {
            let [first, second] =
                [first, second].map(|policy| format!("{} ({})", policy.name(), policy.stage()));
            format!("{first} and {second} are sent the same writes, so the stricter one decides.")
        });
    Seen {
        faults: faults.collect(),
        well: "Each policy is installed once.".into(),
        fix: "Delete the ClusterAdmissionPolicy that the chart no longer renders, or have your deploy tool prune it.".into(),
    }
}
