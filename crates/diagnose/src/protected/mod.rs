//! `protected`: what `deletion-protection` protects, and what it does not.

mod cluster;
mod text;

use std::collections::BTreeSet;

use fleetwarden_check::{Clock, Cluster, Config, OfflineWorld, Report};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::{EndState, Overview, PolicyName, Protection, Timestamp};
use serde::Serialize;

pub(super) use self::cluster::{Installation, Survey};
use super::installed::RolloutStage;
use super::{Answer, Coverage, ObjectSource, Unanswerable, Unread};

const POLICY: PolicyName = PolicyName::DeletionProtection;

/// The result of `protected`.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    /// Why no mark holds at all, if that is so.
    not_enforced: Option<String>,
    protected: Vec<ProtectedRow>,
    unprotected: Vec<UnprotectedRow>,
    /// The Namespaces and CRDs whose deletion passes while policy-server is down.
    unguarded: Vec<Located>,
    /// The positions of the entries of the setting `protect` that match nothing.
    idle_entries: BTreeSet<usize>,
    #[serde(flatten)]
    coverage: Coverage,
}

#[derive(Debug, Serialize)]
struct Located {
    /// The repository's target that deploys the object.
    target: Option<String>,
    #[serde(flatten)]
    object: ObjectId,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct ProtectedRow {
    #[serde(flatten)]
    located: Located,
    why: String,
    holds_in_outage: bool,
    weakness: Option<String>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct UnprotectedRow {
    #[serde(flatten)]
    located: Located,
    despite_mark: Option<String>,
}

/// Asks a live cluster, under the settings that are installed there.
pub fn of_cluster(source: &impl ObjectSource, now: Timestamp) -> Result<Listing, Unanswerable> {
    let installation = Installation::read(source)?;
    let Survey { overview, unread } = installation.survey(source, now)?;
    let mut listing = Listing::new(&installation.protection, installation.not_enforced.clone());
    listing.coverage.add_unread(unread);
    listing.add(overview, None, &[]);
    if !installation.has_guard {
        let note = "the cluster lacks the chart's ValidatingAdmissionPolicy, so nothing is protected while policy-server is down";
        listing.coverage.note(note);
        (listing.protected.iter_mut()).for_each(|row| row.holds_in_outage = false);
    }
    Ok(listing.finish())
}

/// Looks at files, each target as a cluster of its own. `report` must have
/// [kept its objects](Report::keep_objects_of).
pub fn of_files(report: &Report, config: &Config, now: Timestamp) -> Result<Listing, Unanswerable> {
    let settings = config.settings(POLICY);
    let protection = load(settings.unwrap_or("{}"))?;
    let stage =
        serde_json::from_value(config.written()["rolloutByPolicy"][POLICY.as_str()].clone());
    let not_enforced = match settings {
        None => Some(format!("{POLICY} is under `disabled`")),
        Some(_) => why_not_enforced(&protection, stage.unwrap_or(RolloutStage::Enforce)),
    };
    let mut listing = Listing::new(&protection, not_enforced);
    for deployed in &report.deployed {
        let mut cluster = Cluster::default();
        for (id, version) in &deployed.objects {
            cluster.insert(id.clone(), version.json.clone());
        }
        let overview = overview(&protection, &cluster, now);
        listing.add(overview, deployed.target.as_deref(), &deployed.secrets);
    }
    let unread =
        (report.problems.iter()).map(|problem| Unread::new(&problem.location, &problem.cause));
    listing.coverage.add_unread(unread);
    for unjudged in &report.unjudged {
        if unjudged.reason.hides_objects() {
            let note = format!("{} may hold more: {}", unjudged.object, unjudged.reason);
            listing.coverage.note(note);
        }
    }
    for note in &report.notes {
        listing.coverage.note(note);
    }
    Ok(listing.finish())
}

fn load(settings: &str) -> Result<Protection, Unread> {
    Protection::load(settings)
        .map_err(|error| Unread::new(format!("the settings of {POLICY}"), error))
}

fn why_not_enforced(protection: &Protection, stage: RolloutStage) -> Option<String> {
    if stage != RolloutStage::Enforce {
        return Some(format!("{POLICY} is at the stage `{stage}`"));
    }
    (!protection.denies())
        .then(|| format!("`level` or `levels` keeps a rule of {POLICY} from denying"))
}

fn overview(protection: &Protection, cluster: &Cluster, now: Timestamp) -> Overview {
    let objects = Vec::from_iter(cluster.iter().map(|(_, json)| json));
    let clock = Clock::Present(now);
    protection.overview(&EndState::parse(&objects), &OfflineWorld { cluster, clock })
}

impl Listing {
    fn new(protection: &Protection, not_enforced: Option<String>) -> Self {
        Self {
            not_enforced,
            idle_entries: (0..protection.entries()).collect(),
            ..Self::default()
        }
    }

    /// Adds one cluster's overview. `secrets` are values to hide, which a chart may have put into a
    /// name.
    fn add(&mut self, overview: Overview, target: Option<&str>, secrets: &[String]) {
        let hide = |text: String| fleetwarden_check::hidden(text, secrets);
        let locate = |object: &ObjectId| {
            let object = object.clone();
            Located {
                target: target.map(String::from),
                object: ObjectId {
                    namespace: hide(object.namespace),
                    name: hide(object.name),
                    ..object
                },
            }
        };
        self.protected
            .extend(overview.protected.into_iter().map(|entry| ProtectedRow {
                located: locate(&entry.object),
                why: hide(entry.why),
                holds_in_outage: entry.holds_in_outage,
                weakness: entry.weakness.map(hide),
            }));
        self.unprotected.extend(
            overview
                .unprotected
                .into_iter()
                .map(|entry| UnprotectedRow {
                    located: locate(&entry.object),
                    despite_mark: entry.despite_mark,
                }),
        );
        self.unguarded.extend(overview.unguarded.iter().map(locate));
        self.idle_entries = &self.idle_entries - &overview.used_entries;
    }

    /// Reports no unused entry of `protect` in a partial answer, since it may match an unread
    /// object.
    fn finish(mut self) -> Self {
        if self.coverage.is_partial() {
            self.idle_entries.clear();
        }
        self
    }
}

impl Answer for Listing {
    /// Whether something is less protected than whoever marked it believes.
    fn has_findings(&self) -> bool {
        (self.not_enforced.is_some() && !self.protected.is_empty())
            || !self.idle_entries.is_empty()
            || self.protected.iter().any(|row| row.weakness.is_some())
            || self
                .unprotected
                .iter()
                .any(|row| row.despite_mark.is_some())
    }

    fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    fn body(&self) -> String {
        text::of(self)
    }
}
