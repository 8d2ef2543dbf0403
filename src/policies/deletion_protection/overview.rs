//! What is protected among some objects, and where the protection has a gap.

use std::collections::BTreeSet;

use super::inventory::{self, Inventory};
use super::mark::{self, LABEL, OFF, ON};
use super::rules::{DESTROYING_RULES, mark_cannot_hold, part_of_protected, protected};
use super::settings::ProtectionSettings;
use super::summary::ObjectSummary;
use super::{DeletionProtection, UNWATCHED};
use crate::admission::request::Request;
use crate::kubernetes::kinds::{self, plural};
use crate::kubernetes::{Object, ObjectId};
use crate::policies::EndState;
use crate::policy::checks::Links;
use crate::policy::finding::{Action, Level, Rule};
use crate::policy::settings::{Exemption, Settings};
use crate::policy::world::World;
use crate::upstream::links;
use crate::upstream::role::Role;
use crate::value::invalid::Invalid;

/// The policy `deletion-protection` under some settings, for questions about objects at rest.
#[derive(Debug)]
pub struct Protection(Settings<ProtectionSettings>);

/// What [`Protection::overview`] finds.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Overview {
    /// Each object that has a mark, or is a part of one that has.
    pub protected: Vec<Protected>,
    /// Each cluster that can be deleted, and each other object whose mark does not count.
    pub unprotected: Vec<Unprotected>,
    /// The positions of the entries of `protect` that match an object.
    pub used_entries: BTreeSet<usize>,
    /// The Namespaces and CRDs that protected objects depend on, and that have no mark of their
    /// own. Their deletion passes while policy-server is down.
    pub unguarded: Vec<ObjectId>,
}

/// An object whose deletion is refused.
#[derive(Debug)]
#[non_exhaustive]
pub struct Protected {
    /// The object.
    pub object: ObjectId,
    /// Its mark, or the protected object that it is a part of.
    pub why: String,
    /// Whether the API server refuses its deletion by itself, also while policy-server is down.
    pub holds_in_outage: bool,
    /// A way round its mark, and how to close it.
    pub weakness: Option<String>,
}

/// An object that can be deleted.
#[derive(Debug)]
#[non_exhaustive]
pub struct Unprotected {
    /// The object.
    pub object: ObjectId,
    /// Why its mark does not count, if it has one.
    pub despite_mark: Option<String>,
}

impl Protection {
    /// Checks settings, given as JSON.
    pub fn load(settings: &str) -> Result<Self, Invalid> {
        Settings::load::<DeletionProtection>(settings).map(Self)
    }

    /// Whether a mark counts on objects of this kind.
    pub fn honours_marks_on(&self, group: &str, kind: &str) -> bool {
        self.0.own.honours_marks_on(group, kind)
    }

    /// Whether the overview reads more of such objects than their metadata.
    pub fn reads_spec_of(group: &str, kind: &str) -> bool {
        Role::of(group, kind).is_listed()
    }

    /// Whether the settings let each rule that guards a deletion deny it.
    pub fn denies(&self) -> bool {
        let common = &self.0.common;
        let denies = |rule| common.action(rule, Action::Deny) == Action::Deny;
        common.level != Some(Level::Warn) && DESTROYING_RULES.into_iter().all(denies)
    }

    /// How many entries the setting `protect` has.
    pub fn entries(&self) -> usize {
        self.0.own.protect.len()
    }

    /// The command that marks the objects which kubectl finds by `arguments`.
    pub fn marking(arguments: &str) -> String {
        mark::set_label(arguments, ON)
    }

    /// Looks at the objects of one cluster, which `world` must have too.
    pub fn overview(&self, state: &EndState<'_>, world: &dyn World) -> Overview {
        let settings = &self.0.own;
        let inventory = Inventory::new(&self.0, world);
        let mut overview = Overview::default();
        let (mut needed, mut covered, mut clusters) =
            (BTreeSet::new(), BTreeSet::new(), Vec::new());
        for object in state
            .objects
            .iter()
            .filter(|object| !object.is_terminating())
        {
            let (group, kind) = (object.group(), &*object.kind);
            let summary = ObjectSummary::new(group, kind, object, settings);
            if !settings.honours_marks_on(group, kind) {
                let is_labelled = object.label(LABEL).is_some_and(|value| value != OFF);
                if is_labelled && settings.overlooks_marks_on(group, kind) {
                    overview.add_unprotected(summary.id, Some(UNWATCHED));
                }
                continue;
            }
            let entries = settings.protect.iter().enumerate();
            let used = entries.filter(|(_, entry)| entry.covers(group, kind, object));
            overview.used_entries.extend(used.map(|(index, _)| index));

            let ancestors = inventory.ancestors_of(&summary);
            let why = match (
                summary.marks.first(),
                inventory::protector(&summary, &ancestors),
            ) {
                (Some(_), _) if self.spares(&protected::RULE, object, world) => {
                    overview.add_unprotected(
                        summary.id,
                        Some("an exemption or a waiver lifts its protection"),
                    );
                    continue;
                }
                (Some(mark), _) => mark.to_string(),
                (None, Some(parent)) if !self.spares(&part_of_protected::RULE, object, world) => {
                    format!("a part of {parent}")
                }
                (None, _) => {
                    if is_cluster(&summary) && !ancestors.iter().any(is_cluster) {
                        clusters.push(summary.id);
                    }
                    continue;
                }
            };
            if is_cluster(&summary) {
                covered.extend(ancestors.into_iter().map(|parent| parent.id));
            }
            needed.extend(depended_on(&summary));
            let weakness = (summary.is_protected())
                .then(|| mark_cannot_hold::weakness(&summary, &inventory, settings));
            overview.protected.push(Protected {
                holds_in_outage: summary.is_protected() && !self.is_left_to_module(object),
                weakness: (weakness.flatten())
                    .map(|fault| format!("{} {}", fault.cause, fault.fix))
                    .or_else(|| self.exemption(&summary, object, world)),
                object: summary.id,
                why,
            });
        }
        for cluster in clusters.into_iter().filter(|id| !covered.contains(id)) {
            overview.add_unprotected(cluster, None);
        }
        for guarded in overview
            .protected
            .iter()
            .filter(|entry| entry.holds_in_outage)
        {
            needed.remove(&guarded.object);
        }
        overview.unguarded = Vec::from_iter(needed);
        overview
            .unguarded
            .sort_by(|left, right| left.kind.cmp(&right.kind));
        overview
    }

    /// Whether the settings spare this object from a rule, whoever deletes it.
    fn spares(&self, rule: &Rule, object: &Object<'_>, world: &dyn World) -> bool {
        let (common, request) = (&self.0.common, Request::offline(object));
        common.exempts(Some(rule.id), object, &request, world)
            || common.waives::<DeletionProtection>(rule.id, &request)
    }

    /// Describes an exemption that lets a deploy tool, or anyone, destroy a marked object. An
    /// exemption for people alone is a break-glass, and is not reported.
    fn exemption(
        &self,
        summary: &ObjectSummary,
        object: &Object<'_>,
        world: &dyn World,
    ) -> Option<String> {
        let is_automation = |user: &String| user.starts_with("system:") || user.starts_with('*');
        let is_gap = |entry: &Exemption| {
            let mut writers = entry.users.iter().chain(&entry.groups).peekable();
            (writers.peek().is_none() || writers.flatten().any(is_automation))
                && DESTROYING_RULES
                    .iter()
                    .any(|rule| entry.is_about(Some(rule), object))
                && !entry.has_ended(world)
        };
        let index = self.0.common.exempt.iter().position(is_gap)?;
        (summary.is_protected()).then(|| {
            format!("The policy's exempt[{index}] lets a deletion destroy {summary}. Remove that entry, or narrow it to people.")
        })
    }

    /// Whether an exemption turns off the API server's guard for the object. The guard cannot tell
    /// that an exemption has expired.
    fn is_left_to_module(&self, object: &Object<'_>) -> bool {
        let request = Request::offline(object);
        let mut entries = self.0.common.exempt.iter();
        entries.any(|entry| entry.matches(Some(protected::RULE.id), object, &request))
    }
}

impl Overview {
    fn add_unprotected(&mut self, object: ObjectId, despite_mark: Option<&str>) {
        self.unprotected.push(Unprotected {
            object,
            despite_mark: despite_mark.map(String::from),
        });
    }
}

fn is_cluster(summary: &ObjectSummary) -> bool {
    summary.role == Role::Cluster || summary.id.is(&kinds::RANCHER_CLUSTER)
}

/// The Namespaces and CRDs whose deletion would destroy the object, or a part of it.
fn depended_on(summary: &ObjectSummary) -> impl Iterator<Item = ObjectId> {
    let namespaces = [&summary.id.namespace]
        .into_iter()
        .chain(&summary.control_plane_namespace);
    let namespaces = (namespaces.filter(|name| !name.is_empty()))
        .map(|name| ObjectId::new(&kinds::NAMESPACE, "", name));
    // Kubernetes' own kinds have no CRD.
    let custom =
        (links::definitions(&summary.id, &summary.refers_to).into_iter()).filter(|needed| {
            needed.group.contains('.') && needed.group != kinds::CUSTOM_RESOURCE_DEFINITION.group
        });
    namespaces.chain(custom.map(|needed| {
        let name = format!("{}.{}", plural(&needed.kind), needed.group);
        ObjectId::new(&kinds::CUSTOM_RESOURCE_DEFINITION, "", &name)
    }))
}

impl Links for ProtectionSettings {
    fn follows(&self, group: &str, kind: &str) -> bool {
        self.honours_marks_on(group, kind)
    }

    fn kinds_needed_by(&self, object: &str) -> Vec<(String, String)> {
        let Ok(object) = Object::parse(object) else {
            return Vec::new();
        };
        let group = object.group();
        let summary = ObjectSummary::new(group, &object.kind, &object, self);
        let needed = links::definitions(&summary.id, &summary.refers_to).into_iter();
        let ancestors = summary.owner.into_iter().chain(summary.belongs_to);
        let needed = needed.map(|needed| (needed.group, needed.kind));
        (needed.chain(ancestors.map(|parent| (parent.group, parent.kind)))).collect()
    }
}
