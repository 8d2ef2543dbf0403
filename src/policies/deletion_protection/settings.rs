//! The policy's own settings: what is protected without a label, and which further kinds count.

use serde::Deserialize;

use crate::kubernetes::kinds::CORE_KINDS;
use crate::kubernetes::{KindName, LabelSelector, Object};
use crate::policy::cel::{self, Cel};
use crate::policy::own_kind::OwnKind;
use crate::upstream::role::Role;
use crate::value::invalid::Invalid;
use crate::value::text;

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ProtectionSettings {
    /// Objects that are protected without a label. An entry applies when all of its fields match.
    pub protect: Vec<ProtectEntry>,
    /// Further kinds that a label can protect, or that own a protected object. They are written as
    /// under `protect`, whose kinds are watched too.
    watch: Vec<NamedKind>,
}

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ProtectEntry {
    /// The kinds, such as `example.com/v1beta1/Database`. Without it: Cluster, HostedCluster and
    /// ClusterDeployment.
    kinds: Option<Vec<NamedKind>>,
    /// Globs for the object's namespace.
    namespaces: Option<Vec<String>>,
    /// Globs for its name.
    names: Option<Vec<String>>,
    /// A label selector, on its own labels.
    selector: Option<LabelSelector>,
}

/// A kind that is watched. One with no group must be a core kind, or it would protect nothing.
#[derive(Debug, Deserialize)]
#[serde(try_from = "KindName")]
pub struct NamedKind {
    pub group: String,
    pub name: String,
    pub api_version: String,
    /// Whether the settings give the version.
    pub is_pinned: bool,
}

impl TryFrom<KindName> for NamedKind {
    type Error = Invalid;

    fn try_from(kind: KindName) -> Result<Self, Invalid> {
        if kind.group.is_empty() && !CORE_KINDS.contains(&&*kind.name) {
            let name = text::shorten(&kind.name, 100);
            return Err(Invalid::new(format!(
                "{name} is no core kind; give its group, as in cluster.x-k8s.io/Cluster"
            )));
        }
        Ok(Self {
            api_version: kind.api_version(),
            is_pinned: kind.version.is_some(),
            group: kind.group.into_owned(),
            name: kind.name.into_owned(),
        })
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for NamedKind {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Kind".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        KindName::schema(&CORE_KINDS.join("|"))
    }
}

impl NamedKind {
    pub fn is(&self, group: &str, name: &str) -> bool {
        self.name == name && self.group == group
    }

    /// The test, in CEL, that an optional list of the settings names the kind of a request.
    fn is_among_in_cel(list: &str) -> Cel {
        let with_version = Cel::all([
            Cel::test(
                "named.startsWith((request.kind.group == '' ? 'v1' : request.kind.group) + '/')",
            ),
            Cel::test("named.endsWith('/' + request.kind.kind)"),
        ]);
        let is_named = Cel::any([Cel::test("named == variables.groupKind"), with_version]);
        Cel::exists(&format!("{list}.orValue([])"), "named", is_named)
    }
}

impl ProtectionSettings {
    pub fn own_kinds(&self) -> Vec<OwnKind> {
        let protected = self.protect.iter().enumerate().map(|(index, entry)| {
            (
                format!("protect[{index}].kinds"),
                entry.kinds.as_deref().unwrap_or_default(),
            )
        });
        let lists = protected.chain([("watch".to_owned(), &*self.watch)]);
        let kinds = lists.flat_map(|(list, kinds)| {
            (kinds.iter().enumerate()).map(move |(index, kind)| {
                OwnKind::new(format!("{list}[{index}]"), &kind.group, &kind.name)
            })
        });
        kinds.collect()
    }

    /// Every kind that the settings name. A kind may occur twice.
    pub fn kinds(&self) -> impl Iterator<Item = &NamedKind> {
        let protected = self
            .protect
            .iter()
            .flat_map(|entry| entry.kinds.iter().flatten());
        self.watch.iter().chain(protected)
    }

    /// Whether a mark counts on objects of this kind.
    pub fn honours_marks_on(&self, group: &str, kind: &str) -> bool {
        let role = Role::of(group, kind);
        Role::MARKED.contains(&role)
            || (role != Role::Machine && self.kinds().any(|named| named.is(group, kind)))
    }

    /// [`Self::honours_marks_on`] in CEL, for the kind of a request.
    pub fn honours_marks_in_cel() -> Cel {
        let is_named = Cel::any([
            NamedKind::is_among_in_cel("variables.settings.?watch"),
            Cel::exists(
                "variables.settings.?protect.orValue([])",
                "entry",
                NamedKind::is_among_in_cel("entry.?kinds"),
            ),
        ]);
        let by_settings = Cel::all([Role::Machine.in_cel().negated(), is_named]);
        Cel::any(
            Role::MARKED
                .map(Role::in_cel)
                .into_iter()
                .chain([by_settings]),
        )
    }

    /// Whether a mark on this kind is ignored although its author would expect it to count.
    /// Machines and MachineSets are excepted, because they get their labels from their pool's
    /// template.
    pub fn overlooks_marks_on(&self, group: &str, kind: &str) -> bool {
        !matches!(Role::of(group, kind), Role::Machine | Role::MachineSet)
            && !self.honours_marks_on(group, kind)
    }

    pub fn validate(&self) -> Result<(), Invalid> {
        for (index, entry) in self.protect.iter().enumerate() {
            let checked = entry.selector.iter().try_for_each(LabelSelector::validate);
            checked.map_err(|error| error.within(&format!("protect[{index}].selector")))?;
        }
        Ok(())
    }
}

impl ProtectEntry {
    pub fn covers(&self, group: &str, kind: &str, object: &Object<'_>) -> bool {
        let role = Role::of(group, kind);
        let namespace = match role {
            Role::Namespace => &object.name,
            _ => &object.namespace,
        };
        let fits = |globs: &Option<Vec<String>>, text: &str| {
            globs
                .as_deref()
                .is_none_or(|globs| text::any_glob(globs, text))
        };
        let is_of_kind = match &self.kinds {
            Some(kinds) => kinds.iter().any(|named| named.is(group, kind)),
            None => role == Role::Cluster,
        };
        is_of_kind
            && fits(&self.namespaces, namespace)
            && fits(&self.names, &object.name)
            && self
                .selector
                .as_ref()
                .is_none_or(|selector| selector.matches(|key| object.label(key)))
    }

    /// [`Self::covers`] in CEL, for the settings' `entry` and the object of a DELETE.
    pub fn covers_in_cel() -> Cel {
        let is_of_kind = Cel::any([
            NamedKind::is_among_in_cel("entry.?kinds"),
            Cel::all([Cel::test("!has(entry.kinds)"), Role::Cluster.in_cel()]),
        ]);
        let namespace = "(variables.groupKind == 'Namespace' ? oldObject.metadata.name : \
                         oldObject.metadata.?namespace.orValue(''))";
        Cel::all([
            is_of_kind,
            cel::globs_match("namespaces", namespace),
            cel::globs_match("names", "oldObject.metadata.name"),
            selector_matches_in_cel(),
        ])
    }
}

/// [`LabelSelector::matches`] in CEL, for the `selector` of the settings' `entry`, if it has one.
fn selector_matches_in_cel() -> Cel {
    let is_present = "(requirement.key in variables.labels)";
    let is_listed =
        format!("({is_present} && variables.labels[requirement.key] in requirement.values)");
    let holds = format!(
        "(requirement.operator.endsWith('In') ? {is_listed} : {is_present}) == \
             (requirement.operator in ['In', 'Exists'])"
    );
    Cel::all([
        Cel::every(
            "entry.?selector.?matchLabels.orValue({})",
            "key",
            Cel::all([
                Cel::test("key in variables.labels"),
                Cel::test("variables.labels[key] == entry.selector.matchLabels[key]"),
            ]),
        ),
        Cel::every(
            "entry.?selector.?matchExpressions.orValue([])",
            "requirement",
            Cel::test(holds),
        ),
    ])
}

#[cfg(test)]
mod tests {
    use crate::PolicyName;

    #[test]
    fn settings_that_would_protect_the_wrong_things_are_refused_with_their_place() {
        for (settings, expected) in [
            (
                r#"{"watch": ["Cluster"]}"#,
                "watch[0]: Cluster is no core kind",
            ),
            (
                r#"{"protect": [{"kinds": ["a.io/*"]}]}"#,
                "protect[0].kinds[0]: expected group/Kind",
            ),
            (
                r#"{"protect": [{"namespaces": null}]}"#,
                "protect[0].namespaces: has no value",
            ),
            (
                r#"{"protect": [{"selector": {"matchLabels": {"a": null}}}]}"#,
                "protect[0].selector.matchLabels.a: has no value",
            ),
            (
                r#"{"protect": [{"selector": {"matchExpressions": [{"key": "a", "operator": "In"}]}}]}"#,
                "protect[0].selector.matchExpressions[0].values: ",
            ),
        ] {
            let error = PolicyName::DeletionProtection.load(settings).unwrap_err();
            assert!(error.to_string().starts_with(expected), "{error}");
        }
    }
}
