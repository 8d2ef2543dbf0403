//! Sums up what a target's result depends on, so that two revisions of it can be compared.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use fleetwarden_manifests::Located;
use fleetwarden_rules::kubernetes::ObjectId;

use super::plan::{Plan, TargetSource};
use super::rendering::Rendering;
use crate::renderers::outcome::Failure;
use crate::renderers::shortcut::{digest, may_be_budget};
use crate::repository::{CHART_FILE, Repository, deployed_paths, is_deployer};

/// The fields of a deployer that say only what it makes. They have no other effect on an object
/// that it makes in both revisions.
const CONTENT: [&str; 10] = [
    "/spec/generators",
    "/spec/template",
    "/spec/templatePatch",
    "/spec/inputs",
    "/spec/inputsFrom",
    "/spec/resources",
    "/spec/resourcesTemplate",
    "/spec/steps",
    "/spec/values",
    "/spec/source/helm",
];

/// What one target reads. Nothing in it depends on the folder that its revision is in.
pub struct Footprint {
    /// The digest of the target's name.
    pub name: u64,
    /// The digest of the other cluster that the target goes to, if it names one.
    pub destination: u64,
    /// The deployer that the target starts from.
    deployer: Option<ObjectId>,
    /// The digest of the deployers, their variables, and the objects or their stand-ins.
    content: u64,
    /// Whether the digest covers all of the input. A gap or a failure may hide a difference.
    pub is_complete: bool,
    /// Whether this is an outline that has the digest of a renderer's input, and no stand-in.
    pub needs_renderer: bool,
    /// Whether the target makes any deployer.
    pub makes_deployers: bool,
    pub may_hold_budget: bool,
    /// Each of the target's deployers that reads a folder of manifests, with that folder.
    pub folders: Vec<(ObjectId, PathBuf)>,
    links: Vec<Link>,
}

/// A fact on which it depends whether a deployer is deleted, and its objects with it.
struct Link {
    deployer: ObjectId,
    digest: u64,
    /// What applies the deployer, if that is the fact.
    parent: Option<ObjectId>,
}

/// The links of all the targets of one revision, by deployer.
pub struct Links<'a>(HashMap<&'a ObjectId, Vec<&'a Link>>);

impl Footprint {
    pub fn new(repository: &Repository, plan: Option<&Plan>) -> Self {
        let name = plan.map(|plan| {
            let values = match &plan.start {
                TargetSource::Chart(Some(file)) => Some(repository.within_revision(file)),
                _ => None,
            };
            let deployers = plan.name.split_once('#').map(|(_, names)| names);
            (repository.within_revision(&plan.anchor), values, deployers)
        });
        let separate = plan.filter(|plan| matches!(plan.start, TargetSource::Separate(..)));
        Self {
            name: digest(name),
            destination: digest(separate.map(Plan::cluster)),
            deployer: None,
            content: 0,
            // The files that no target uses are read at no renderer's cost, and always checked.
            is_complete: plan.is_some(),
            needs_renderer: false,
            makes_deployers: false,
            may_hold_budget: false,
            folders: Vec::new(),
            links: Vec::new(),
        }
    }

    /// Records a deployer that is about to be rendered.
    pub fn add_deployer(&mut self, repository: &Repository, anchor: &Path, deployer: &Located) {
        let folders = deployed_paths(deployer).filter_map(|path| repository.resolve(anchor, path));
        for (_, folder) in folders.filter(|(_, folder)| !folder.join(CHART_FILE).exists()) {
            let folder = repository.within_revision(&folder).to_owned();
            self.folders.push((deployer.id(), folder));
        }
        self.content = digest((self.content, &deployer.value));
        self.deployer.get_or_insert_with(|| deployer.id());
        let mut settings = deployer.value.clone();
        for field in CONTENT {
            settings.pointer_mut(field).map(serde_json::Value::take);
        }
        self.links.push(Link {
            deployer: deployer.id(),
            digest: digest((self.name, settings)),
            parent: None,
        });
    }

    pub fn add_rendering(&mut self, rendering: &Rendering) {
        match &rendering.objects {
            Ok(_) => {}
            Err(Failure::BrokenBy(_, input) | Failure::NeedsRenderer(input)) => {
                self.content = digest((self.content, input));
            }
            Err(_) => self.is_complete = false,
        }
        self.needs_renderer |= matches!(rendering.objects, Err(Failure::NeedsRenderer(_)));
        self.is_complete &= rendering.record.gaps.is_empty();
        self.content = digest((self.content, format!("{:?}", rendering.vars)));
        for object in rendering.objects.iter().flatten() {
            self.content = digest((self.content, &object.value));
            self.may_hold_budget |= may_be_budget(object);
        }
    }

    /// Records that `parent` applies an object, once that is in its namespace.
    pub fn add_child(&mut self, parent: &ObjectId, object: &Located) {
        if is_deployer(object) {
            // Flux reinstalls a release whose chart gets another name.
            let chart = object.template().and_then(|path| path.split('/').next());
            self.makes_deployers = true;
            self.links.push(Link {
                deployer: object.id(),
                digest: digest((self.name, chart, &object.value["metadata"])),
                parent: Some(parent.clone()),
            });
        }
    }

    /// A digest that is the same in both revisions only if the change cannot reach the target. It
    /// covers each deployer that leads to the target, since deleting one may delete all below it.
    pub fn fingerprint(&self, links: &Links<'_>) -> Option<u64> {
        let (mut facts, mut seen) = (BTreeSet::new(), HashSet::new());
        let mut open = Vec::from_iter(&self.deployer);
        while let Some(deployer) = open.pop() {
            for link in links.0.get(deployer).into_iter().flatten() {
                facts.insert(link.digest);
                open.extend(link.parent.iter().filter(|parent| seen.insert(*parent)));
            }
        }
        self.is_complete
            .then(|| digest((self.name, self.content, facts)))
    }
}

impl<'a> Links<'a> {
    pub fn of(footprints: impl Iterator<Item = &'a Footprint>) -> Self {
        let mut by_deployer: HashMap<_, Vec<_>> = HashMap::new();
        for link in footprints.flat_map(|footprint| &footprint.links) {
            by_deployer.entry(&link.deployer).or_default().push(link);
        }
        Self(by_deployer)
    }
}
