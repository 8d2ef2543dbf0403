//! What a policy needs of a cluster: the writes to be sent, and the kinds to look up.
//!
//! The modules' metadata and the chart's rules, match conditions and RBAC are generated from it.

use std::collections::{BTreeMap, BTreeSet};

use super::cel::{self, Cel};
use super::metadata::ContextAwareResource;
use super::setting_paths::{KindSetting, KnownKeys, SettingPaths};
use crate::admission::request::Operation;
use crate::kubernetes::kinds::{ANY, Kind, Subresource, plural};

/// What a policy needs for its presets, and where its settings can add to that.
///
/// ```
/// use fleetwarden_rules::PolicyName;
///
/// let registration = PolicyName::HaPdb.registration();
/// assert!(registration.watches.iter().any(|watch| watch.resource() == "deployments/scale"));
/// assert!(registration.match_condition().to_string().contains("object.?spec.?replicas"));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Registration {
    /// The writes that can have a finding.
    pub watches: Vec<Watch>,
    /// The kinds that have rules in files, whether or not a write to them is watched.
    pub in_files: Vec<&'static Kind>,
    /// The kinds that are watched only in a cluster that serves them. No module's metadata has them.
    pub optional_kinds: &'static [OptionalKinds],
    /// The kinds that the policy looks up.
    pub lookups: BTreeSet<ContextAwareResource>,
    /// The scopes in which the policy lists those kinds.
    pub lists: &'static [ListScope],
    /// The settings that name further kinds.
    pub kind_settings: Vec<KindSetting>,
    /// Where the settings give the ids of a user's own rules.
    pub rule_id_paths: SettingPaths,
    /// The maps among the settings whose keys are names, apart from `levels`.
    pub known_keys: Vec<KnownKeys>,
    /// The further writes that can have a finding once the settings have a value at a path.
    pub(crate) widenings: BTreeMap<String, Cel>,
    /// The tests that a write of any kind must pass to be sent.
    pub filters: Vec<Filter>,
    /// What the API server refuses by itself, for a policy that users opt into with a mark. Such a
    /// policy is sent the writes of every namespace, is enforced at every stage of a rollout, and
    /// takes no shared exemption that does not name its rules.
    pub guard: Option<Guard>,
}

/// The kinds of one operator. They are too many to register where they are not served.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OptionalKinds {
    /// The name of each kind's resource, by API group and kind.
    pub groups: BTreeMap<String, BTreeMap<&'static str, String>>,
    /// An expression that is true for every CREATE and UPDATE of them that can have a finding.
    pub condition: Cel,
    /// A setting that is a list, and the entry of it that turns the rules for these kinds off.
    pub turned_off_by: (&'static str, &'static str),
}

impl OptionalKinds {
    /// Whether this is one of the kinds.
    pub fn has(&self, group: &str, name: &str) -> bool {
        (self.groups.get(group)).is_some_and(|kinds| kinds.contains_key(name))
    }
}

/// A match condition that holds for every kind, also for those that the settings name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Filter {
    /// The name of the match condition.
    pub name: &'static str,
    /// An expression that is false for the writes which the policy need not see.
    pub condition: Cel,
    /// The chart leaves the filter out if the settings have one of these paths.
    pub unless: SettingPaths,
}

/// What one list covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListScope {
    /// The namespace of the request.
    Namespace,
    /// All namespaces.
    Cluster,
}

/// One rule of a policy as the CEL of a ValidatingAdmissionPolicy on DELETE. It reads the policy's
/// settings from the variable `settings`, which the chart defines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guard {
    /// The name and the expression of each variable. One may use those before it.
    pub variables: Vec<(&'static str, String)>,
    /// An expression that is true for a request which is allowed.
    pub allows: String,
    /// The denial, in the module's words.
    pub message: String,
}

/// One operation on one resource.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Watch {
    /// The kind of the object, also for a subresource.
    pub kind: &'static Kind,
    /// The versions to register.
    pub api_versions: &'static [&'static str],
    /// The subresource, or `None` for the object itself.
    pub subresource: Option<Subresource>,
    /// The operation. The audit scan lists each resource that is watched for CREATE.
    pub operation: Operation,
    /// An expression that is true for every such write with a finding. It may miss a write that
    /// only repeats a warning on an old fault, or that [`Registration::widenings`] covers.
    pub condition: Cel,
    /// Whether the policy never denies such a write.
    pub only_warns: bool,
}

impl Watch {
    pub(crate) fn every(operation: Operation, kind: &'static Kind) -> Self {
        Self {
            kind,
            api_versions: kind.api_versions,
            subresource: None,
            operation,
            condition: Cel::TRUE,
            only_warns: false,
        }
    }

    /// The UPDATEs that meet `condition`, if any can.
    pub(crate) fn updates(
        kind: &'static Kind,
        subresource: Option<Subresource>,
        condition: Cel,
    ) -> Option<Self> {
        (!condition.is_false()).then(|| Self {
            subresource,
            condition,
            ..Self::every(Operation::Update, kind)
        })
    }

    /// A watch on CREATE for the sake of the audit scan. It has only the newest version, so that
    /// the scan lists each object once.
    pub(crate) fn audit(kind: &'static Kind, condition: Cel) -> Self {
        let newest = kind.api_versions.rchunks(1).next();
        Self {
            api_versions: newest.unwrap_or_default(),
            condition,
            ..Self::every(Operation::Create, kind)
        }
    }

    /// The resource as a webhook's rule names it: `deployments`, or `deployments/scale`.
    pub fn resource(&self) -> String {
        match self.subresource {
            Some(subresource) => format!("{}/{subresource}", plural(self.kind.name)),
            None => plural(self.kind.name),
        }
    }

    /// The field of a request that identifies this watch, and the value that it must have.
    fn identity(&self) -> (&'static str, &'static str) {
        match self.subresource {
            Some(Subresource::Scale) => (KIND, "Scale"),
            _ if self.kind.name == ANY => (GROUP, self.kind.group),
            _ => (KIND, self.kind.name),
        }
    }
}

const KIND: &str = "request.kind.kind";
const GROUP: &str = "request.kind.group";

impl Registration {
    /// The one condition for all of the watches. It leaves the groups to the webhook's rules.
    pub fn match_condition(&self) -> Cel {
        let operations: BTreeSet<_> = self.watches.iter().map(|watch| watch.operation).collect();
        Cel::any(operations.into_iter().map(|operation| {
            let is_operation = Cel::test(format!("request.operation == '{operation}'"));
            Cel::all([is_operation, self.condition_for(operation)])
        }))
    }

    /// The further writes that can have a finding once the settings have a value at a
    /// [path](SettingPaths), by that path.
    pub fn widenings(mut self) -> BTreeMap<String, Cel> {
        self.widen_to_labels("exempt.labels");
        self.widenings
    }

    /// Registers further writes, which are sent when the settings have a value at `path`.
    pub(crate) fn widen(&mut self, path: String, watches: Vec<Watch>) {
        let wider = Self {
            watches,
            ..Self::default()
        };
        self.widenings.insert(path, wider.match_condition());
    }

    /// Registers every change of a watched object's labels, which is sent when the settings have a
    /// value at `path`.
    pub(crate) fn widen_to_labels(&mut self, path: &str) {
        let is_update = Cel::test("request.operation == 'UPDATE'");
        let relabels = Cel::all([is_update, Cel::changes(["metadata.labels"])]);
        self.widenings.insert(path.into(), relabels);
    }

    /// Kinds that have the same condition share one branch.
    fn condition_for(&self, operation: Operation) -> Cel {
        let mut branches: Vec<(&Cel, BTreeSet<_>)> = Vec::new();
        for watch in self
            .watches
            .iter()
            .filter(|watch| watch.operation == operation)
        {
            match branches
                .iter_mut()
                .find(|(condition, _)| **condition == watch.condition)
            {
                Some((_, kinds)) => kinds.extend([watch.identity()]),
                None => branches.push((&watch.condition, [watch.identity()].into())),
            }
        }
        if let [(only, _)] = *branches
            && *only == Cel::TRUE
        {
            return Cel::TRUE;
        }
        Cel::any(branches.into_iter().map(|(condition, kinds)| {
            let tests = [KIND, GROUP].into_iter().filter_map(|field| {
                let values = kinds
                    .iter()
                    .filter(|(key, _)| *key == field)
                    .map(|(_, value)| *value);
                values.clone().next()?;
                Some(Cel::test(cel::is_one_of(field, values)))
            });
            Cel::all([Cel::any(tests), condition.clone()])
        }))
    }

    /// Whether the policy has rules for this kind.
    pub fn knows(&self, group: &str, name: &str) -> bool {
        let watched = self.watches.iter().map(|watch| &watch.kind);
        watched
            .chain(&self.in_files)
            .any(|kind| kind.is(group, name))
            || self.has_optional(group, name)
    }

    /// Whether this is one of the [`Self::optional_kinds`].
    pub fn has_optional(&self, group: &str, name: &str) -> bool {
        (self.optional_kinds.iter()).any(|kinds| kinds.has(group, name))
    }
}
