//! The declarative model. Settings deserialize into it, and the presets are `const` values of it.
//!
//! The comments on fields are the descriptions in the settings' JSON Schema.

mod gate;
mod names;
mod state;

use std::borrow::Cow;

pub use gate::{Alternative, AlternativeVerdict, Gate};
pub use names::Names;
use serde::{Deserialize, Deserializer};
pub use state::{Scalar, State};

use crate::admission::request::Request;
use crate::kubernetes::kinds::group_and_version;
use crate::kubernetes::{KindName, Object};
use crate::policy::finding::Action;
use crate::policy::own_kind::OwnKind;

pub type Text = Cow<'static, str>;
pub type List<T> = Cow<'static, [T]>;

/// One kind: where its conditions are, the states it can be in, and the rules over them.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Resource {
    /// The kind, such as `example.com/Disk`.
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub kind: KindName,
    /// Where the conditions are. The first source that fits the version applies; without one
    /// they are at `status.conditions`.
    #[serde(default)]
    pub sources: List<ConditionsPath>,
    /// Named tests on a condition or a field, for the rules to refer to.
    #[serde(default)]
    pub states: List<State>,
    /// The moves between states that are allowed while deleting.
    #[serde(default)]
    pub transitions: List<Transitions>,
    /// The states that explain a stuck deletion.
    #[serde(default)]
    pub held_by: Names,
    /// States that must go together.
    #[serde(default)]
    pub invariants: List<Invariant>,
    /// Another object whose states the invariants may name.
    #[serde(default, deserialize_with = "Related::with_bare_kind")]
    pub related: Option<Related>,
    /// Who may remove a finalizer, and when.
    #[serde(default)]
    pub gates: List<Gate>,
}

impl Resource {
    /// The kinds that the setting `resources` describes, and those that they are compared with.
    pub fn own_kinds(resources: &[Self]) -> Vec<OwnKind> {
        let mut kinds = Vec::new();
        for (index, Self { kind, related, .. }) in resources.iter().enumerate() {
            kinds.push(OwnKind::new(
                format!("resources[{index}].kind"),
                &kind.group,
                &kind.name,
            ));
            kinds.extend(related.iter().map(|related| {
                let group =
                    group_and_version(related.api_versions.iter().next().unwrap_or_default()).0;
                OwnKind::looked_up(
                    format!("resources[{index}].related.kind"),
                    group,
                    &related.kind,
                )
            }));
        }
        kinds
    }
}

/// The presets and then the user's resources that describe the request's kind.
pub fn describing<'r>(
    request: &'r Request<'_>,
    presets: &'r [&'r Resource],
    own: &'r [Resource],
) -> impl Iterator<Item = &'r Resource> {
    let all = presets.iter().copied().chain(own);
    all.filter(|resource| resource.kind.is(&request.kind.group, &request.kind.name))
}

/// Where some versions of a kind keep their conditions.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ConditionsPath {
    /// The versions, such as `v1beta1`. Without it, the source fits every version.
    #[serde(default)]
    pub versions: Names,
    /// The dotted path of the list.
    pub path: Text,
}

/// The path of the conditions in `version`.
pub fn conditions_path<'s>(sources: &'s [ConditionsPath], version: &str) -> &'s str {
    let fits =
        |source: &&ConditionsPath| source.versions.is_empty() || source.versions.has(version);
    let source = sources.iter().find(fits);
    source.map_or("status.conditions", |source| &source.path)
}

/// A state machine. While the object is deleting, it may move between the states named here
/// only along an edge or forward in the order.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Transitions {
    /// The rule's id.
    pub id: Text,
    /// What a move without an edge does. The default is `deny`.
    pub level: Option<Action>,
    /// The allowed moves. Staying in a state is always allowed.
    #[serde(default)]
    pub edges: List<Edge>,
    /// States that follow one another. Skipping ahead is allowed.
    #[serde(default)]
    pub order: Names,
    /// The advice in the message.
    pub fix: Option<Text>,
}

/// Allows a move from each of some states to each of some others.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Edge {
    /// The states before.
    pub from: Names,
    /// The states after. `*` is anything, named or not.
    pub to: Names,
}

impl Edge {
    pub const ANYWHERE: &str = "*";
}

impl Transitions {
    /// Whether the machine names a state.
    pub fn names(&self, state: &str) -> bool {
        let on_edge = |edge: &Edge| edge.from.has(state) || edge.to.has(state);
        self.order.has(state) || self.edges.iter().any(on_edge)
    }

    /// Whether a move is allowed. `to` may be [`Edge::ANYWHERE`].
    pub fn allows(&self, from: &str, to: &str) -> bool {
        let leads = |edge: &Edge| edge.to.has(to) || edge.to.has(Edge::ANYWHERE);
        let mut ahead = self.order.iter().skip_while(|&step| step != from);
        from == to
            || ahead.any(|step| step == to)
            || (self.edges.iter()).any(|edge| edge.from.has(from) && leads(edge))
    }
}

/// States that must go together.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Invariant {
    /// The rule's id.
    pub id: Text,
    /// What a new violation does. The default is `deny`. One that was already there only warns.
    pub level: Option<Action>,
    /// Set it if a controller passes through the violation on its way. Admission then only
    /// warns, and the audit scan and `check` report it at full level.
    #[serde(default)]
    pub eventual: bool,
    /// Limits the invariant to `live` objects, or to `deleting` ones.
    #[serde(rename = "while")]
    pub lifecycle: Option<Lifecycle>,
    /// States that must all hold for the invariant to apply.
    #[serde(default)]
    pub when: Names,
    /// States that must all hold.
    #[serde(default)]
    pub require: Names,
    /// States of which none may hold.
    #[serde(default)]
    pub forbid: Names,
    /// States whose conditions must all give one reason.
    #[serde(default)]
    pub same_reason: Names,
    /// The advice in the message.
    pub fix: Option<Text>,
}

/// Whether an object has a `deletionTimestamp`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::Display)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "lowercase")]
pub enum Lifecycle {
    #[strum(to_string = "without a deletionTimestamp")]
    Live,
    #[strum(to_string = "while it is being deleted")]
    Deleting,
}

impl Lifecycle {
    pub fn of(object: &Object<'_>) -> Self {
        if object.is_terminating() {
            Self::Deleting
        } else {
            Self::Live
        }
    }
}

/// One other object. Where it does not exist, the invariants that name its states are silent.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Related {
    /// The API versions to try in order, until one has the object. They are not needed if `kind`
    /// gives the version.
    #[serde(default)]
    pub api_versions: Names,
    /// The related object's kind, such as `Volume` or `example.com/v1/Volume`.
    pub kind: Text,
    /// A template as for `name`. Leave it out for a cluster-scoped kind.
    pub namespace: Option<Text>,
    /// A template: `{spec.volume}` is that field of the checked object, and
    /// `{spec.volume|dashed}` the same with dashes for dots.
    pub name: Text,
    /// Where the related object's conditions are.
    #[serde(default)]
    pub sources: List<ConditionsPath>,
    /// The related object's states.
    pub states: List<State>,
}

impl Related {
    /// Deserializes a related object, and moves the group and the version from `kind` to
    /// `apiVersions`. Validation later refuses a `kind` that cannot be split.
    fn with_bare_kind<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Self>, D::Error> {
        let mut related = Self::deserialize(input)?;
        let api_versions = Vec::from_iter(related.api_versions.iter());
        if let Ok((kind, api_version)) = KindName::parse_beside(&related.kind, &api_versions) {
            related.kind = kind.into();
            if let Some(api_version) = api_version {
                related.api_versions = Names(vec![api_version.into()].into());
            }
        }
        Ok(Some(related))
    }
}
