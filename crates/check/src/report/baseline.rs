//! The findings that a repository already had, and what was already not checked in it.

use std::collections::HashMap;
use std::path::Path;

use fleetwarden_manifests::{ReadError, Reason, Unjudged};
use fleetwarden_rules::Level;
use serde::Deserialize;

use super::{Quote, Report, ReportedFinding};

/// What an earlier JSON report found, and what it did not check.
#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "a report written by `fleetwarden check --format json`")]
pub struct Baseline {
    findings: Vec<BaselineEntry>,
    #[serde(default)]
    unjudged: Vec<UncheckedEntry>,
}

/// Something that a baseline lists as not checked.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(
    default,
    expecting = "an object that was not checked",
    rename_all = "camelCase"
)]
struct UncheckedEntry {
    kind: String,
    namespace: String,
    name: String,
    /// An entry without a code accepts nothing. Reports had none while they accepted only findings.
    reason_code: Option<String>,
    reason: String,
    file: Option<String>,
    input_file: Option<String>,
}

/// A finding in a baseline. A key that was removed by hand matches any value.
#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "a finding", rename_all = "camelCase")]
struct BaselineEntry {
    rule: String,
    kind: String,
    #[serde(default)]
    namespace: String,
    name: String,
    level: Option<Level>,
    message: Option<String>,
    file: Option<String>,
    input_file: Option<String>,
    #[serde(default)]
    targets: Vec<String>,
}

/// What tells an entry's object from others of its kind and name.
#[derive(PartialEq, Eq, Hash)]
enum Scope<'a> {
    Namespace(&'a String),
    Target(&'a String),
}

/// How closely an entry must match a finding. The closest matches are made first.
#[derive(Clone, Copy)]
enum Closeness {
    SameMessage,
    SameFile,
    Moved,
}

impl Baseline {
    /// Reads a report that [`Report::to_json`] wrote.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        fleetwarden_manifests::from_yaml(bytes)
    }
}

impl Report {
    /// Removes the findings that the baseline holds. Counts them, and the entries that matched
    /// nothing. Also sets aside what the baseline accepts as not checked.
    ///
    /// Each entry stands for one finding. `clusters` are the paths that were judged apart, if any
    /// were: an entry follows a file that moves, but not into another of them.
    pub fn apply_baseline(&mut self, baseline: &Baseline, clusters: &[String]) {
        let mut entries: HashMap<_, Vec<_>> = HashMap::new();
        let mut total = 0;
        for known in &baseline.findings {
            let cluster = known.input().map(|file| cluster_of(file, clusters));
            // A shared finding names the namespace of its first target alone.
            let targets = known.targets.iter().map(Scope::Target);
            let namespace = known
                .targets
                .is_empty()
                .then_some(Scope::Namespace(&known.namespace));
            for scope in targets.chain(namespace) {
                let key = ([&known.rule, &known.kind, &known.name], scope);
                entries.entry(key).or_default().push((known, cluster));
                total += 1;
            }
        }
        let mut kept = vec![true; self.findings.len()];
        for closeness in [
            Closeness::SameMessage,
            Closeness::SameFile,
            Closeness::Moved,
        ] {
            // A warning must not use up the entry that a denial needs.
            for level in [Level::Deny, Level::Warn] {
                let open = self.findings.iter().zip(&mut kept);
                for (finding, kept) in
                    open.filter(|(finding, kept)| **kept && finding.level == level)
                {
                    let ReportedFinding { rule, object, .. } = finding;
                    let own = cluster_of(finding.location.input(), clusters);
                    let target = finding.targets.first().map(Scope::Target);
                    let mut scopes = target
                        .into_iter()
                        .chain([Scope::Namespace(&object.namespace)]);
                    *kept = !scopes.any(|scope| {
                        let entries = entries.get_mut(&([rule, &object.kind, &object.name], scope));
                        let found = entries.and_then(|entries| {
                            let index = entries.iter().position(|(known, cluster)| {
                                cluster.is_none_or(|cluster| cluster == own)
                                    && known.fits(finding, closeness)
                            });
                            Some(entries.swap_remove(index?))
                        });
                        found.is_some()
                    });
                }
            }
        }
        let used = kept.iter().filter(|kept| !**kept).count();
        let mut kept = kept.into_iter();
        self.findings.retain(|_| kept.next().unwrap_or(true));
        self.baselined += used;
        // An entry that matched nothing may be for a target that was left out.
        if !self.omits_targets {
            self.stale += total - used;
        }
        self.accept_unchecked(&baseline.unjudged, clusters);
    }

    /// Sets aside what the baseline lists as not checked, for the same kind of reason.
    fn accept_unchecked(&mut self, known: &[UncheckedEntry], clusters: &[String]) {
        let mut entries: HashMap<_, Vec<_>> = HashMap::new();
        for entry in known {
            let key = [&entry.kind, &entry.namespace, &entry.name].map(String::clone);
            entries.entry(key).or_default().push(entry);
        }
        for needs_same_file in [true, false] {
            let accepted = self.unjudged.extract_if(.., |unchecked| {
                let object = &unchecked.object;
                let key = [&object.kind, &object.namespace, &object.name].map(String::clone);
                let found = entries.get_mut(&key).and_then(|entries| {
                    let index = entries.iter().position(|entry| {
                        (!needs_same_file || entry.file.as_ref() == Some(&unchecked.location.file))
                            && entry.fits(unchecked, clusters)
                    });
                    Some(entries.swap_remove(index?))
                });
                found.is_some()
            });
            self.accepted.extend(accepted);
        }
    }
}

impl UncheckedEntry {
    fn fits(&self, unchecked: &Unjudged, clusters: &[String]) -> bool {
        let own = cluster_of(unchecked.location.input(), clusters);
        let input = self.input_file.as_ref().or(self.file.as_ref());
        // These reasons share one code, so only their words tell them apart.
        let is_another = matches!(&unchecked.reason, Reason::Other(text) if *text != self.reason);
        self.reason_code.as_deref() == Some(unchecked.reason.code())
            && !is_another
            && input.is_none_or(|file| cluster_of(file, clusters) == own)
    }
}

impl BaselineEntry {
    fn input(&self) -> Option<&str> {
        self.input_file.as_deref().or(self.file.as_deref())
    }

    fn fits(&self, finding: &ReportedFinding, closeness: Closeness) -> bool {
        let same_file = self.file.as_ref() == Some(&finding.location.file);
        let is_close = match closeness {
            Closeness::SameMessage => same_file && self.message == Some(finding.message()),
            Closeness::SameFile => same_file,
            Closeness::Moved => true,
        };
        // A deletion is never an old fault, and the same change could have added the entry.
        is_close
            && !finding.is_on_deletion
            && self.level.is_none_or(|level| level >= finding.level)
            && self.quotes_same_names(finding)
            && (self.message.as_ref()).is_none_or(|message| finding.is_about_same_part(message))
    }

    /// Whether the entry is about the same bad name, which a message has in quotes. Its other words
    /// change from one version to the next, and other policies quote what changes by the hour.
    fn quotes_same_names(&self, finding: &ReportedFinding) -> bool {
        let is_of_a_name = finding.quote == Quote::Name;
        let Some(message) = self.message.as_ref().filter(|_| is_of_a_name) else {
            return true;
        };
        let mut names = finding.cause.split('"').skip(1).step_by(2);
        names.all(|name| message.contains(&format!("\"{name}\"")))
    }
}

/// The position of the innermost of the `clusters` that holds a file.
fn cluster_of(file: &str, clusters: &[String]) -> Option<usize> {
    let holds =
        |cluster: &str| Path::new(file).starts_with(cluster.strip_prefix("./").unwrap_or(cluster));
    let holders = clusters
        .iter()
        .enumerate()
        .filter(|(_, cluster)| *cluster == "." || holds(cluster));
    holders
        .max_by_key(|(_, cluster)| cluster.len())
        .map(|(index, _)| index)
}
