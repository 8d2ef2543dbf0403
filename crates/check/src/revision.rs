//! One revision of some files: its report, and what it deploys where.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use fleetwarden_rules::{Level, PolicyName};
use serde_json::Value;

use crate::input::{Manifest, Remote, SourceValue};
use crate::{ObjectId, Report, ReportedFinding};

/// One side of a [step](Revision::since).
#[derive(Debug)]
pub struct Revision {
    pub(crate) report: Report,
    pub(crate) places: BTreeMap<Place, Deployed>,
    /// The places that have each object.
    homes: HashMap<ObjectId, Vec<Place>>,
    /// The positions of the report's denials of each object.
    denials: HashMap<ObjectId, Vec<usize>>,
    roots: Vec<String>,
}

/// A cluster, by a name that is the same in each revision: a target, and where it sends objects.
pub(crate) type Place = (Option<String>, Option<Arc<Remote>>);

/// The objects that go to one cluster.
#[derive(Clone, Debug, Default)]
pub(crate) struct Deployed {
    pub target: Option<String>,
    remote: Option<Arc<Remote>>,
    pub objects: BTreeMap<ObjectId, Version>,
    /// The values from Secrets that a chart may have put into them.
    pub secrets: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Version {
    pub json: Arc<str>,
    pub written: SourceValue,
}

impl Version {
    pub fn value(&self) -> Value {
        serde_json::from_str(&self.json).unwrap_or_default()
    }
}

impl Deployed {
    /// A patch is no object, and one with a generated name is never the same twice.
    pub fn all(manifests: &[&Manifest]) -> Vec<Self> {
        let mut clusters: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
        for it in manifests.iter().filter(|it| !it.generated && !it.partial) {
            let (json, written) = (it.json.clone(), it.written.clone());
            let objects = clusters.entry(it.cluster.clone()).or_default();
            objects.insert(it.id.clone(), Version { json, written });
        }
        let deployed = |(remote, objects)| Self {
            remote,
            objects,
            ..Self::default()
        };
        clusters.into_iter().map(deployed).collect()
    }
}

impl Revision {
    /// `report` must be on inputs that [keep their objects](crate::Inputs::keeps_objects). `roots`
    /// are its paths as its targets' names have them.
    pub fn new(mut report: Report, roots: Vec<String>) -> Self {
        let deployed = std::mem::take(&mut report.deployed);
        let mut revision = Self {
            report,
            places: BTreeMap::new(),
            homes: HashMap::new(),
            denials: HashMap::new(),
            roots,
        };
        for mut cluster in deployed {
            let place = (
                revision.local(cluster.target.as_ref()),
                cluster.remote.clone(),
            );
            for id in cluster.objects.keys() {
                revision
                    .homes
                    .entry(id.clone())
                    .or_default()
                    .push(place.clone());
            }
            let known = revision.places.entry(place).or_default();
            known.target = cluster.target;
            known.objects.append(&mut cluster.objects);
            known.secrets.append(&mut cluster.secrets);
        }
        let findings = revision.report.findings.iter().enumerate();
        for (at, finding) in findings.filter(|(_, it)| it.level == Level::Deny) {
            revision
                .denials
                .entry(finding.object.clone())
                .or_default()
                .push(at);
        }
        revision
    }

    /// A target's name without the folder that the revision is in.
    fn local(&self, target: Option<&String>) -> Option<String> {
        let strip =
            |name: String, root: &String| format!("{name}/").replace(&format!("{root}/"), "");
        let roots = self.roots.iter().filter(|it| *it != ".");
        let name = roots.fold(target?.clone(), strip);
        Some(name.trim_end_matches(['/', '.']).to_owned())
    }

    fn homes(&self, id: &ObjectId) -> &[Place] {
        self.homes.get(id).map_or(&[], Vec::as_slice)
    }

    /// This revision's version of an object that `other` has at `place`. It may have moved to
    /// another target, but a target that had it all along has a copy for another cluster.
    pub(crate) fn counterpart(
        &self,
        other: &Self,
        place: &Place,
        id: &ObjectId,
    ) -> Option<&Version> {
        let is_arrival = |it: &&Place| it.1 == place.1 && !other.homes(id).contains(it);
        let homes = self.homes(id);
        let home =
            (homes.iter().find(|it| *it == place)).or_else(|| homes.iter().find(is_arrival))?;
        self.places.get(home)?.objects.get(id)
    }

    pub(crate) fn is_faulty(&self, id: &ObjectId) -> bool {
        self.denials.contains_key(id)
    }

    /// Whether this revision had a fault that the `later` one has.
    pub(crate) fn had(&self, fault: &ReportedFinding, later: &Self) -> bool {
        let (id, target) = (&fault.object, later.local(fault.targets.first()));
        let is_in = |revision: &Self, target: &Option<String>| {
            revision.homes(id).iter().any(|it| it.0 == *target)
        };
        let is_same = |old: &ReportedFinding| {
            let source = self.local(old.targets.first());
            let has_moved = !is_in(self, &target) && !is_in(later, &source);
            // Another bad name is another fault. Other policies quote numbers that may change.
            let is_of_a_name = fault.policy == PolicyName::NamePattern.as_str();
            old.rule == fault.rule
                && (source == target || has_moved)
                && (!is_of_a_name || old.cause == fault.cause)
        };
        let denials = self.denials.get(id).into_iter().flatten();
        denials
            .filter_map(|at| self.report.findings.get(*at))
            .any(is_same)
    }
}
