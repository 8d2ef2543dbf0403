//! What all policies share: the trait that each implements, and what happens around its rules.

pub mod cel;
pub mod checks;
pub mod entry;
pub mod finding;
pub mod levels;
pub mod metadata;
pub mod own_kind;
pub mod registration;
pub mod setting_paths;
pub mod settings;
pub mod verdict;
pub mod world;

use serde::de::DeserializeOwned;

use crate::admission::request::Request;
use crate::kubernetes::Object;
use crate::policy::checks::{Checks, Links};
use crate::policy::finding::{Action, Explanation, Fault, Finding, Rule};
use crate::policy::own_kind::OwnKind;
use crate::policy::registration::Registration;
use crate::policy::settings::Settings;
use crate::policy::world::World;
use crate::value::invalid::Invalid;
use crate::value::json::{Json, Members};

/// One of this crate's policies, named as a type so that a module links no other.
pub trait Policy: Rules {}

impl<P: Rules> Policy for P {}

pub type ReadRaw = for<'a> fn(Members<'a>) -> Result<Request<'a>, Invalid>;

/// The rules of a policy. Levels, exemptions, waivers and output are applied around them.
pub trait Rules: 'static {
    const NAME: &str;
    /// What the policy checks outside the API server, and what it needs for that.
    const CHECKS: Checks;
    /// The default of `allowWaivers`.
    const ALLOWS_WAIVERS: bool = false;
    /// Whether the policy's job is to refuse DELETEs. Only then does `onLookupError: deny` refuse
    /// one.
    const GUARDS_DELETIONS: bool = false;
    /// How a raw policy reads its own format. Any other takes an admission request.
    const READ_RAW: Option<ReadRaw> = None;

    /// The settings beside the common ones: a struct with `deny_unknown_fields`, whose default
    /// gives the presets. It is read on every request, so it must compile nothing.
    type Settings: DeserializeOwned + Default + Send + Sync + 'static;

    /// Every id that these settings may name.
    fn rule_ids(settings: &Self::Settings) -> Vec<&str>;

    /// The manual's entry for each rule id.
    fn explain(settings: &Self::Settings) -> Vec<Explanation>;

    /// The entries of the rules for the kinds of this name, in one group or in all. Only a policy
    /// whose rules differ from kind to kind has any.
    fn explain_kind(
        _settings: &Self::Settings,
        _group: Option<&str>,
        _name: &str,
    ) -> Vec<Explanation> {
        Vec::new()
    }

    /// The writes that the policy must be sent, and the kinds that it looks up.
    fn registration() -> Registration;

    /// The kinds that these settings name.
    fn own_kinds(_settings: &Self::Settings) -> Vec<OwnKind> {
        Vec::new()
    }

    /// The links that the policy follows under these settings, if it needs linked objects.
    fn links(_settings: &Self::Settings) -> Option<&dyn Links> {
        None
    }

    /// Makes the checks on settings that cost too much to repeat on every request.
    fn validate(_settings: &Settings<Self::Settings>) -> Result<(), Invalid> {
        Ok(())
    }

    /// Rewrites the policy's own settings so that each [slip](crate::policy::settings::slips)
    /// allows as little as possible, and returns the slips.
    fn narrow(_settings: &mut Settings<Self::Settings>, _written: Json<'_>) -> Vec<Invalid> {
        Vec::new()
    }

    /// The faults in one request. A kind that the policy does not know has none.
    fn judge(
        request: &Request<'_>,
        settings: &Settings<Self::Settings>,
        world: &dyn World,
    ) -> Vec<Fault>;

    /// The faults in objects that stand together as an end state, each with the position of
    /// the object that it is reported on.
    fn survey(
        objects: &[Object<'_>],
        settings: &Settings<Self::Settings>,
        world: &dyn World,
    ) -> Vec<(usize, Fault)> {
        let judge = |(index, object)| {
            let faults = Self::judge(&Request::offline(object), settings, world);
            faults.into_iter().map(move |fault| (index, fault))
        };
        objects.iter().enumerate().flat_map(judge).collect()
    }
}

/// The rules that every policy has.
pub const COMMON_RULES: [Rule; 2] = [
    Rule {
        id: Finding::MALFORMED_FIELD,
        default: Action::Deny,
        what: "A field that a rule reads has the wrong type or form.",
        why: "The rule cannot be checked, and passing in silence would hide that. It only warns \
              on a DELETE, on a terminating object, and when the old object has the same fault.",
        example: "`replicas: \"3\"`, a string where Kubernetes wants a number.",
        fix: "Correct the field that the message names.",
    },
    Rule {
        id: Finding::LOOKUP_FAILED,
        default: Action::Warn,
        what: "A verdict depends on other objects, and the policy cannot read them.",
        why: "The write goes through unchecked, unless `onLookupError` is `deny`. An audit scan \
              reports an error.",
        example: "`ha-pdb` without PodDisruptionBudget in its `contextAwareResources`.",
        fix: "Add the grant that the message names.",
    },
];
