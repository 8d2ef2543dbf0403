//! One revision of some files: its report, and what it deploys where.

mod change;

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use fleetwarden_manifests::{Loss, Problem, Remote, Role};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::{Level, PolicyName};

use crate::deployed::{Deployed, DeployedObject, without_namespace};
use crate::{Report, ReportedFinding};

/// One side of a [step](Revision::since).
#[derive(Debug)]
pub struct Revision {
    pub(crate) report: Report,
    pub(crate) places: BTreeMap<Place, Deployed>,
    /// The places that have each object.
    homes: HashMap<ObjectId, Vec<Arc<Place>>>,
    /// The report's denials of each object, in the order of their targets.
    denials: OnceLock<HashMap<ObjectId, Vec<Denial>>>,
    roots: Vec<String>,
}

/// A denial's target, and its position among the findings.
type Denial = (Option<String>, usize);

/// A cluster, by a name that is the same in each revision: a target, and where it sends objects.
pub(crate) type Place = (Option<String>, Option<Arc<Remote>>);

impl Revision {
    /// `report` must have [kept its objects](Report::keep_objects_of). `roots`
    /// are its paths as its targets' names have them.
    pub fn new(mut report: Report, roots: Vec<String>) -> Self {
        let deployed = std::mem::take(&mut report.deployed);
        let mut revision = Self {
            report,
            places: BTreeMap::new(),
            homes: HashMap::new(),
            denials: OnceLock::new(),
            roots,
        };
        for mut cluster in deployed {
            let place = (
                revision.local(cluster.target.as_ref()),
                cluster.remote.clone(),
            );
            let home = Arc::new(place.clone());
            for id in cluster.objects.keys() {
                revision
                    .homes
                    .entry(id.clone())
                    .or_default()
                    .push(home.clone());
            }
            let known = revision.places.entry(place).or_default();
            (known.target, known.is_synced) = (cluster.target, cluster.is_synced);
            known.objects.append(&mut cluster.objects);
            known.secrets.append(&mut cluster.secrets);
        }
        revision
    }

    fn denials(&self, id: &ObjectId) -> &[Denial] {
        let by_object = self.denials.get_or_init(|| {
            let mut by_object = HashMap::new();
            let findings = self.report.findings.iter().enumerate();
            for (at, finding) in findings.filter(|(_, finding)| finding.level == Level::Deny) {
                let denials = by_object.entry(finding.object.clone());
                let denials = denials.or_insert_with(|| Vec::with_capacity(1));
                denials.push((self.local(finding.targets.first()), at));
            }
            by_object.values_mut().for_each(|denials| denials.sort());
            by_object
        });
        by_object.get(id).map_or(&[], Vec::as_slice)
    }

    /// Keeps only what a step asks of its old side, to leave memory for reading the new one. What
    /// is said of a deletion then points to the object's name.
    pub fn into_old(mut self) -> Self {
        let places = self.places.values_mut();
        for version in places.flat_map(|deployed| deployed.objects.values_mut()) {
            version.written = version.written.pinned_at("metadata.name");
        }
        self.report.findings.retain(|finding| {
            finding.level == Level::Deny || finding.policy == PolicyName::NamePattern.as_str()
        });
        for finding in &mut self.report.findings {
            (finding.fix, finding.snippet) = (String::new(), None);
        }
        self.report.findings.shrink_to_fit();
        self.denials.take();
        self
    }

    /// A target's name without the folder that the revision is in.
    fn local(&self, target: Option<&String>) -> Option<String> {
        let strip =
            |name: String, root: &String| format!("{name}/").replace(&format!("{root}/"), "");
        let roots = self.roots.iter().filter(|it| *it != ".");
        let name = roots.fold(target?.clone(), strip);
        Some(name.trim_end_matches(['/', '.']).to_owned())
    }

    fn homes(&self, id: &ObjectId) -> impl Iterator<Item = &Place> {
        self.homes.get(id).into_iter().flatten().map(Arc::as_ref)
    }

    fn version(&self, place: &Place, id: &ObjectId) -> Option<&DeployedObject> {
        self.places.get(place)?.objects.get(id)
    }

    /// What has become of an object that `old` has at `place`. `None` if it is gone.
    pub(crate) fn successor(
        &self,
        old: &Self,
        place: &Place,
        id: &ObjectId,
    ) -> Option<&DeployedObject> {
        let was = old.version(place, id)?;
        if let Some(version) = self.version(place, id) {
            return Some(version);
        }
        let mut homes = self.homes(id).filter(|home| home.1 == place.1);
        if place.0.is_none() {
            // A file that no target uses is no cluster of its own.
            return match homes.next() {
                Some(home) => self.version(home, id),
                None if was.role == Role::Plain => None,
                None => self.in_another_namespace(old, place, id),
            };
        }
        // A target that had it all along has a copy for another cluster.
        let is_arrival = |home: &&Place| {
            old.version(home, id).is_none() && !self.is_left_behind(home, old, place, id)
        };
        let arrivals = Vec::from_iter(homes.filter(is_arrival));
        let mut departures = old.homes(id).filter(|home| {
            home.0.is_some() && home.1 == place.1 && self.version(home, id).is_none()
        });
        // Targets for one cluster often each have its Namespaces and CRDs.
        let turn = departures.position(|it| it == place || id.namespace.is_empty())?;
        self.version(arrivals.get(turn)?, id)
    }

    /// Whether an object is at `home` only because its file is no longer brought in by `source`.
    fn is_left_behind(&self, home: &Place, old: &Self, source: &Place, id: &ObjectId) -> bool {
        let is_synced =
            |revision: &Self, place| revision.places.get(place).is_some_and(|it| it.is_synced);
        let file = |revision: &Self, place| {
            let file = revision.version(place, id)?.written.locate("").file;
            // The revisions are in different folders, so only the end can be compared.
            Some(Vec::from_iter(file.rsplit('/').take(2).map(String::from)))
        };
        let is_stray = !is_synced(self, home) && !old.places.contains_key(home);
        home.0.is_none()
            || (is_stray
                && (is_synced(old, source) || self.places.contains_key(source))
                && file(self, home) == file(old, source))
    }

    /// With nothing rendered, a kustomization may put the two into the same namespace.
    fn in_another_namespace(
        &self,
        old: &Self,
        place: &Place,
        id: &ObjectId,
    ) -> Option<&DeployedObject> {
        let deployed = self.places.get(place)?;
        let namespaces = deployed.namespaces_by_name().get(&without_namespace(id))?;
        let mut namesakes = namespaces.iter().map(|namespace| ObjectId {
            namespace: namespace.clone(),
            ..id.clone()
        });
        deployed.objects.get(&namesakes.find(|id| !old.has(id))?)
    }

    pub(crate) fn is_faulty(&self, id: &ObjectId) -> bool {
        !self.denials(id).is_empty()
    }

    /// The problems that may hide objects of this revision.
    pub(crate) fn unread(&self) -> impl Iterator<Item = &Problem> {
        let problems = self.report.problems.iter();
        problems.filter(|problem| problem.loss == Loss::Objects)
    }

    pub(crate) fn has(&self, id: &ObjectId) -> bool {
        self.homes.contains_key(id)
    }

    /// Whether this revision had a fault that the `later` one has.
    pub(crate) fn had(&self, fault: &ReportedFinding, later: &Self) -> bool {
        let (id, target) = (&fault.object, later.local(fault.targets.first()));
        let is_in = |revision: &Self, target: &Option<String>| {
            revision.homes(id).any(|home| home.0 == *target)
        };
        let is_same = |old: &ReportedFinding| {
            // Another bad name is another fault. Other policies quote numbers that may change.
            let is_of_a_name = fault.policy == PolicyName::NamePattern.as_str();
            old.rule == fault.rule
                && fault.is_about_same_part(&old.cause)
                && (!is_of_a_name || old.cause == fault.cause)
        };
        let is_it = |(_, at): &Denial| self.report.findings.get(*at).is_some_and(is_same);
        let denials = self.denials(id);
        let here = denials
            .iter()
            .skip(denials.partition_point(|(source, _)| *source < target));
        let mut left = denials.iter().filter(|(source, _)| !is_in(later, source));
        here.take_while(|(source, _)| *source == target).any(is_it)
            || (!is_in(self, &target) && left.any(is_it))
    }
}
