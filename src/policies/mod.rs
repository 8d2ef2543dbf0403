//! The policies, a folder each, and their names for programs that choose among them at run time.

// These modules are declared outside the macro, since rustfmt would not find them inside it.
pub mod adapter_status;
pub mod condition_propagation;
pub mod deletion_conditions;
pub mod deletion_protection;
pub mod finalizer_guard;
pub mod ha_pdb;
pub mod name_pattern;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::adapter_status::task::AdapterTask;
use crate::admission::request::Request;
use crate::kubernetes::Object;
use crate::policy::checks::{Checks, Links};
use crate::policy::finding::{Explanation, Fault, Finding};
use crate::policy::metadata::{Metadata, PolicyType};
use crate::policy::own_kind::OwnKind;
use crate::policy::registration::Registration;
use crate::policy::settings::{Common, Settings};
use crate::policy::verdict::Verdict;
use crate::policy::world::World;
use crate::policy::{COMMON_RULES, Rules, entry};
use crate::value::invalid::Invalid;
use crate::value::{json, text};

macro_rules! policies {
    ($($folder:ident::$name:ident,)*) => {
        /// Each policy's type, for the crate's root to export.
        pub mod types {
            $(pub use super::$folder::$name;)*
        }

        /// One of the policies.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum PolicyName {
            $(#[doc = concat!("[`", stringify!($name), "`](crate::", stringify!($name), ")")] $name,)*
        }

        impl PolicyName {
            /// Every policy.
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// The name of its module, and its key in a config file.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$name => types::$name::NAME,)*
                }
            }

            /// Whether the policy judges JSON of its own format, and not admission requests.
            pub fn is_raw(self) -> bool {
                match self {
                    $(Self::$name => types::$name::READ_RAW.is_some(),)*
                }
            }

            /// What the policy checks outside the API server, and what it needs for that.
            pub fn checks(self) -> Checks {
                match self {
                    $(Self::$name => types::$name::CHECKS,)*
                }
            }

            /// The writes that the policy must be sent, and the kinds that it looks up.
            pub fn registration(self) -> Registration {
                match self {
                    $(Self::$name => types::$name::registration(),)*
                }
            }

            /// Checks settings, given as JSON, and binds the policy to them.
            pub fn load(self, settings: &str) -> Result<Configured, Invalid> {
                match self {
                    $(Self::$name => Configured::load::<types::$name>(self, settings),)*
                }
            }

            /// The JSON Schema (draft 7) of its settings, with no references.
            #[cfg(feature = "schema")]
            pub fn settings_schema(self) -> serde_json::Value {
                match self {
                    $(Self::$name => schema::<<types::$name as Rules>::Settings>(self),)*
                }
            }
        }
    };
}

policies! {
    name_pattern::NamePattern,
    ha_pdb::HaPdb,
    deletion_conditions::DeletionConditions,
    finalizer_guard::FinalizerGuard,
    deletion_protection::DeletionProtection,
    condition_propagation::ConditionPropagation,
    adapter_status::AdapterStatus,
}

#[cfg(feature = "schema")]
fn schema<T: schemars::JsonSchema>(name: PolicyName) -> serde_json::Value {
    let mut options = schemars::generate::SchemaSettings::draft07();
    options.inline_subschemas = true;
    let mut schema = options
        .into_generator()
        .into_root_schema_for::<Settings<T>>();
    schema.insert("title".into(), format!("{name} settings").into());
    schema.remove("description");
    let mut schema = schema.to_value();
    list_rule_ids(name, &mut schema);
    schema
}

/// Lists the built-in rule ids in the schema, for editors to offer. Any other id stays valid, since
/// settings may add rules.
#[cfg(feature = "schema")]
fn list_rule_ids(name: PolicyName, schema: &mut serde_json::Value) {
    use serde_json::{Map, Value, json};

    let own = name
        .load("{}")
        .map(|policy| policy.explain())
        .unwrap_or_default();
    let rules = [own, PolicyName::explain_common()].concat();
    if let Some(Value::Object(levels)) = schema.pointer_mut("/properties/levels") {
        let level = levels.get("additionalProperties").cloned();
        let known = rules.iter().map(|entry| (entry.rule.clone(), json!(level)));
        levels.insert("properties".into(), known.collect::<Map<_, _>>().into());
    }
    let exempted = "/properties/exempt/items/properties/rules/items";
    if let Some(Value::Object(id)) = schema.pointer_mut(exempted) {
        id.insert(
            "examples".into(),
            rules.into_iter().map(|entry| entry.rule).collect(),
        );
    }
}

impl PolicyName {
    /// The metadata of the policy's module, without the annotations.
    pub fn metadata(self) -> Metadata {
        let policy_type = if self.is_raw() {
            PolicyType::Raw
        } else {
            PolicyType::Kubernetes
        };
        Metadata::new(policy_type, self.registration())
    }

    /// The JSON Schema of an `exempt` that holds for every policy.
    #[cfg(feature = "schema")]
    pub fn shared_exempt_schema() -> serde_json::Value {
        let mut schema = Self::AdapterStatus.settings_schema()["properties"]["exempt"].take();
        if let Some(serde_json::Value::Object(id)) =
            schema.pointer_mut("/items/properties/rules/items")
        {
            id.remove("examples");
        }
        schema
    }

    /// Checks an `exempt` that is meant for every policy, given as JSON, in all but its rule ids.
    pub fn validate_shared_exempt(entries: &serde_json::Value) -> Result<(), Invalid> {
        let settings = serde_json::json!({"exempt": entries});
        Self::AdapterStatus.load(&settings.to_string()).map(drop)
    }

    /// The rules that every policy has beside its own.
    pub fn explain_common() -> Vec<Explanation> {
        COMMON_RULES.iter().map(|rule| rule.explain()).collect()
    }
}

impl FromStr for PolicyName {
    type Err = Invalid;

    fn from_str(name: &str) -> Result<Self, Invalid> {
        let all = Self::ALL.iter().copied();
        all.clone()
            .find(|policy| policy.as_str() == name)
            .ok_or_else(|| {
                let known: Vec<_> = all.map(Self::as_str).collect();
                text::unknown("policy", name, &known)
            })
    }
}

impl fmt::Display for PolicyName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Serialize for PolicyName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for PolicyName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(D::Error::custom)
    }
}

/// Objects that stand together, parsed once for all policies.
#[derive(Debug)]
pub struct EndState<'a> {
    objects: Vec<Object<'a>>,
    /// The position of each object that could not be parsed, and why.
    errors: Vec<(usize, Invalid)>,
}

impl<'a> EndState<'a> {
    /// Parses the JSON of each object. One that is malformed becomes a finding of every policy.
    pub fn parse(texts: &[&'a str]) -> Self {
        let mut errors = Vec::new();
        let objects = texts.iter().enumerate().map(|(index, text)| {
            Object::parse(text).unwrap_or_else(|error| {
                errors.push((index, error));
                Object::default()
            })
        });
        let objects = objects.collect();
        Self { objects, errors }
    }
}

/// A policy with valid settings.
pub struct Configured {
    name: PolicyName,
    policy: Box<dyn ErasedRules>,
}

impl Configured {
    fn load<P: Rules>(name: PolicyName, settings: &str) -> Result<Self, Invalid> {
        let policy = Box::new(WithSettings::<P>(Settings::load_strictly::<P>(settings)?));
        Ok(Self { name, policy })
    }

    /// Which policy this is.
    pub fn name(&self) -> PolicyName {
        self.name
    }

    /// Judges the JSON of one request, as the module does. The rules that need a user are
    /// skipped on an UPDATE that names none.
    pub fn admit(&self, request: &str, world: &dyn World) -> Result<Verdict, Invalid> {
        self.policy.admit(request, world)
    }

    /// Judges objects, each given as JSON, together as an end state. Returns the findings on
    /// each of them, in the same order.
    pub fn survey(&self, objects: &[&str], world: &dyn World) -> Vec<Vec<Finding>> {
        self.survey_parsed(&EndState::parse(objects), world)
    }

    /// Like [`Self::survey`], for objects that are parsed once for several policies.
    pub fn survey_parsed(&self, state: &EndState<'_>, world: &dyn World) -> Vec<Vec<Finding>> {
        self.policy.survey(state, world)
    }

    /// Judges a task config under these settings, which are `adapter-status`'s. Each finding comes
    /// with the smallest state that shows it.
    pub fn judge_task<'t>(
        &self,
        task: &'t AdapterTask,
        world: &dyn World,
    ) -> Vec<(Finding, Option<&'t str>)> {
        task.judge(self.policy.common(), world)
    }

    /// The policy's own rules, and those that its settings add.
    pub fn explain(&self) -> Vec<Explanation> {
        self.policy.explain()
    }

    /// The policy's rules for the kinds of this name, in one group or in all, if its rules differ
    /// from kind to kind. The name may be in any case.
    pub fn explain_kind(&self, group: Option<&str>, name: &str) -> Vec<Explanation> {
        self.policy.explain_kind(group, name)
    }

    /// The kinds that the policy's settings name.
    pub fn own_kinds(&self) -> Vec<OwnKind> {
        self.policy.own_kinds()
    }

    /// The links that the policy follows, if it needs linked objects.
    pub fn links(&self) -> Option<&dyn Links> {
        self.policy.links()
    }
}

impl fmt::Debug for Configured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Configured").field(&self.name).finish()
    }
}

/// [`Rules`] with the type of its settings erased.
trait ErasedRules: Send + Sync {
    fn admit(&self, request: &str, world: &dyn World) -> Result<Verdict, Invalid>;
    fn survey(&self, state: &EndState<'_>, world: &dyn World) -> Vec<Vec<Finding>>;
    fn explain(&self) -> Vec<Explanation>;
    fn explain_kind(&self, group: Option<&str>, name: &str) -> Vec<Explanation>;
    fn own_kinds(&self) -> Vec<OwnKind>;
    fn links(&self) -> Option<&dyn Links>;
    fn common(&self) -> &Common;
}

struct WithSettings<P: Rules>(Settings<P::Settings>);

impl<P: Rules> ErasedRules for WithSettings<P> {
    fn admit(&self, text: &str, world: &dyn World) -> Result<Verdict, Invalid> {
        let request = match P::READ_RAW {
            Some(read) => read(json::from_str(text)?),
            None => Request::new(json::from_str(text)?),
        }?;
        Ok(entry::admit::<P>(&request, &self.0, world))
    }

    fn survey(&self, state: &EndState<'_>, world: &dyn World) -> Vec<Vec<Finding>> {
        let EndState { objects, errors } = state;
        let malformed = errors
            .iter()
            .map(|(index, error)| (*index, Fault::malformed(error)));
        let faults = malformed.chain(P::survey(objects, &self.0, world));

        let mut findings = vec![Vec::new(); objects.len()];
        for (index, fault) in faults {
            if let (Some(object), Some(found)) = (objects.get(index), findings.get_mut(index)) {
                let request = Request::offline(object);
                found.extend(self.0.common.weigh::<P>(fault, &request, world));
            }
        }
        findings
    }

    fn explain(&self) -> Vec<Explanation> {
        P::explain(&self.0.own)
    }

    fn explain_kind(&self, group: Option<&str>, name: &str) -> Vec<Explanation> {
        P::explain_kind(&self.0.own, group, name)
    }

    fn own_kinds(&self) -> Vec<OwnKind> {
        P::own_kinds(&self.0.own)
    }

    fn links(&self) -> Option<&dyn Links> {
        P::links(&self.0.own)
    }

    fn common(&self) -> &Common {
        &self.0.common
    }
}
