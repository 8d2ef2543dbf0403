//! Puts the inputs before the policies: as an end state, as requests, or as a watch.

use std::collections::{HashMap, HashSet};

use fleetwarden_rules::{Configured, EndState, Finding, World};
use serde_json::Value;

use crate::input::{Manifest, RecordedRequest, SourceValue};
use crate::object::set_default;
use crate::report::{Problem, Reason, ReportedFinding, Unjudged};
use crate::request::{self, ObjectWrite};
use crate::world::OfflineWorld;
use crate::{Clock, Cluster, Config, Inputs, ObjectId, Report, coverage};

impl Inputs {
    /// Judges everything that was added.
    ///
    /// Plain objects are judged together, as an end state. If there are admission requests or
    /// watch events, only those are judged, and the plain objects stand for the cluster.
    pub fn check(&self, config: &Config, clock: Clock) -> Report {
        let mut report = Report::default();
        report.problems.clone_from(&self.problems);
        report.skipped = self.skipped;
        report.unjudged.clone_from(&self.kustomizations);
        let effective = self.effective(&mut report);
        let mut cluster = cluster_of(&effective);
        let world = OfflineWorld {
            cluster: &cluster,
            clock,
        };
        if self.is_end_state() {
            survey(&effective, config, &world, &mut report);
        } else {
            let stand_ins = effective
                .iter()
                .map(|it| Unjudged::new(it, Reason::StoodForCluster));
            report.unjudged.extend(stand_ins);
        }
        for recorded in &self.requests {
            judge_recorded(recorded, config, &world, &mut report);
        }
        if self.is_end_state() {
            coverage::account_for(&effective, config, &mut report);
        }
        self.replay_watch(config, &mut cluster, clock, &mut report);
        if config.policies().all(|it| it.name().is_raw()) && self.requests.is_empty() {
            let objects = self.events.iter().map(|it| &it.version);
            let first = effective.iter().copied().chain(objects).next();
            let cause = "none of the chosen policies can judge Kubernetes objects";
            (report.problems).extend(first.map(|it| Problem::new(it.written.locate(""), cause)));
        }
        report.describe_rules(config);
        report.tidy();
        report
    }

    pub(crate) fn is_end_state(&self) -> bool {
        self.events.is_empty() && self.requests.iter().all(RecordedRequest::is_report)
    }

    /// Judges each version of an object as an update of the one before.
    fn replay_watch(
        &self,
        config: &Config,
        cluster: &mut Cluster,
        clock: Clock,
        report: &mut Report,
    ) {
        let mut previous: HashMap<&ObjectId, &str> = HashMap::new();
        let mut updated = HashSet::new();
        for event in &self.events {
            let Manifest {
                id, json, written, ..
            } = &event.version;
            let old = previous.insert(id, json);
            if let Some(request) = old.and_then(|old| watched_update(old, json)) {
                updated.insert(id);
                let world = OfflineWorld { cluster, clock };
                for policy in config.policies().filter(|it| !it.name().is_raw()) {
                    admit(policy, &request, written, "", &world, report);
                }
            }
            cluster.insert(id.clone(), json.clone());
            if event.deleted {
                previous.remove(id);
                cluster.remove(id);
            }
        }
        report.judged_any |= !updated.is_empty();
        let versions = self.events.iter().map(|it| &it.version);
        let never_updated = versions.filter(|it| updated.insert(&it.id));
        (report.unjudged).extend(never_updated.map(|it| Unjudged::new(it, Reason::NeverUpdated)));
        if !self.events.is_empty() {
            report.checked += self.events.len();
            let note =
                "a watch does not say who wrote, so the rules that need the user were skipped";
            report.notes.push(note.to_owned());
        }
    }
}

pub(crate) fn cluster_of(manifests: &[&Manifest]) -> Cluster {
    let mut cluster = Cluster::default();
    for manifest in manifests {
        cluster.insert(manifest.id.clone(), manifest.json.clone());
    }
    cluster
}

fn survey(manifests: &[&Manifest], config: &Config, world: &dyn World, report: &mut Report) {
    let objects: Vec<&str> = manifests.iter().map(|it| &*it.json).collect();
    let state = EndState::parse(&objects);
    for policy in config.policies().filter(|it| !it.name().is_raw()) {
        for (manifest, findings) in manifests.iter().zip(policy.survey_parsed(&state, world)) {
            for finding in findings {
                let location = manifest.written.locate(field_of(&finding));
                if [Finding::MALFORMED_FIELD, Finding::LOOKUP_FAILED].contains(&&*finding.rule) {
                    let cause = format!("{}: {}", manifest.id, finding.cause.trim_end_matches('.'));
                    report.problems.push(Problem::new(location, &cause));
                } else {
                    let id = manifest.id.clone();
                    report.findings.push(ReportedFinding::new(
                        policy.name(),
                        finding,
                        id,
                        location,
                    ));
                }
            }
        }
    }
    report.checked += manifests.len();
}

fn judge_recorded(
    recorded: &RecordedRequest,
    config: &Config,
    world: &dyn World,
    report: &mut Report,
) {
    let RecordedRequest { request, written } = recorded;
    let within = match request.get("object") {
        _ if recorded.is_report() => "",
        Some(_) => "object.",
        None => "oldObject.",
    };
    let fitting = |policy: &&Configured| policy.name().is_raw() == recorded.is_report();
    let policies: Vec<_> = config.policies().filter(fitting).collect();
    if policies.is_empty() {
        let cause = "none of the chosen policies can judge this request";
        report
            .problems
            .push(Problem::new(written.locate(""), cause));
        return;
    }
    for policy in policies {
        admit(policy, request, written, within, world, report);
    }
    report.checked += 1;
    report.judged_any = true;
}

/// Judges a request whose object was `written` under the path `within`.
fn admit(
    policy: &Configured,
    request: &Value,
    written: &SourceValue,
    within: &str,
    world: &dyn World,
    report: &mut Report,
) {
    match policy.admit(&request.to_string(), world) {
        Ok(verdict) => report
            .findings
            .extend(verdict.findings().iter().map(|finding| {
                let location = written.locate(&[within, field_of(finding)].concat());
                ReportedFinding::new(
                    policy.name(),
                    finding.clone(),
                    request::subject(request),
                    location,
                )
            })),
        Err(error) => {
            let cause = format!("the request cannot be read: {error}");
            report
                .problems
                .push(Problem::new(written.locate(error.path()), &cause));
        }
    }
}

fn field_of(finding: &Finding) -> &str {
    finding.field.as_deref().unwrap_or("metadata.name")
}

/// The request, by an unknown user, between two versions; none if the object was made anew.
fn watched_update(old: &str, new: &str) -> Option<Value> {
    let mut old: Value = serde_json::from_str(old).ok()?;
    let new: &Value = &serde_json::from_str(new).ok()?;
    // That comes from a DELETE, and is no writer's doing.
    if let Some(since) = new.pointer("/metadata/deletionTimestamp") {
        set_default(&mut old, &["metadata", "deletionTimestamp"], since.clone());
    }
    let old = &old;
    let same = |pointer: &&str| old.pointer(pointer) == new.pointer(pointer);
    if old == new || !same(&"/metadata/uid") {
        return None;
    }
    let mut request = request::for_write(ObjectWrite::Update { old, new });
    let beside_status = [
        "/spec",
        "/metadata/finalizers",
        "/metadata/labels",
        "/metadata/annotations",
    ];
    if !same(&"/status") && beside_status.iter().all(same) {
        request::set(&mut request, "subResource", "status".into());
    }
    Some(request)
}
