//! Exemptions: the requests that settings tell a policy to leave alone.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::admission::request::Request;
use crate::kubernetes::Object;
use crate::policy::cel::{self, Cel};
use crate::policy::world::World;
use crate::value::invalid::Invalid;
use crate::value::text;
use crate::value::timestamp::Timestamp;

/// One entry of `exempt`. Its values are globs. An empty list matches nothing.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Exemption {
    /// Rule ids. Without it, the entry covers every rule.
    pub rules: Option<Vec<String>>,
    /// The object's namespace.
    pub namespaces: Option<Vec<String>>,
    /// The object's name.
    pub names: Option<Vec<String>>,
    /// Labels that the object must all have.
    pub labels: Option<BTreeMap<String, String>>,
    /// The user who sends the request.
    pub users: Option<Vec<String>>,
    /// A group of that user.
    pub groups: Option<Vec<String>>,
    /// The last day (in UTC) or the last RFC 3339 time at which the entry applies.
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub until: Option<Deadline>,
    /// Why the entry exists, for those who read the settings.
    #[expect(dead_code, reason = "a note for people")]
    reason: Option<String>,
}

/// The last moment at which an exemption applies.
#[derive(Debug)]
pub struct Deadline(pub Timestamp);

impl<'de> Deserialize<'de> for Deadline {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let time = text
            .parse()
            .or_else(|_| format!("{text}T23:59:59Z").parse());
        time.map(Self).map_err(|_| {
            D::Error::custom(format!(
                "expected a date such as 2027-03-01 or an RFC 3339 time, found \"{}\"",
                text::shorten(&text, 60)
            ))
        })
    }
}

impl Exemption {
    /// Whether the entry covers `rule` for `object`. With no rule, it must cover every rule.
    pub fn covers(
        &self,
        rule: Option<&str>,
        object: &Object<'_>,
        request: &Request<'_>,
        world: &dyn World,
    ) -> bool {
        self.matches(rule, object, request) && !self.has_ended(world)
    }

    /// Like [`Self::covers`], but ignores `until`.
    pub fn matches(&self, rule: Option<&str>, object: &Object<'_>, request: &Request<'_>) -> bool {
        self.is_about(rule, object)
            && self.users.as_ref().is_none_or(|globs| request.is_by(globs))
            && (self.groups.as_ref()).is_none_or(|globs| request.is_by_group(globs))
    }

    /// Like [`Self::matches`], but ignores `users` and `groups`.
    pub fn is_about(&self, rule: Option<&str>, object: &Object<'_>) -> bool {
        self.selects(rule, &object.namespace, &object.name, |key| {
            object.label(key)
        })
    }

    /// Like [`Self::is_about`], for an object of which only the metadata is known.
    pub fn selects<'l>(
        &self,
        rule: Option<&str>,
        namespace: &str,
        name: &str,
        label: impl Fn(&str) -> Option<Cow<'l, str>>,
    ) -> bool {
        let has_label = |(key, value): (&String, &String)| {
            label(key).is_some_and(|found| text::glob(value, &found))
        };
        let holds = |globs: &Option<Vec<String>>, value: Option<&str>| {
            (globs.as_deref())
                .is_none_or(|globs| value.is_some_and(|value| text::any_glob(globs, value)))
        };
        holds(&self.rules, rule)
            && holds(&self.namespaces, Some(namespace))
            && holds(&self.names, Some(name))
            && self.labels.iter().flatten().all(has_label)
    }

    /// Whether the entry's `until` has passed. The clock is read only if the entry has one.
    pub fn has_ended(&self, world: &dyn World) -> bool {
        self.until.as_ref().is_some_and(|last| world.now() > last.0)
    }

    /// [`Self::matches`] in CEL, for the settings' `entry` and a DELETE. CEL has no clock, so only
    /// the module can tell that an entry has ended.
    pub(crate) fn matches_in_cel(rule: &str) -> Cel {
        let has_label = Cel::all([
            Cel::test("key in variables.labels"),
            Cel::test(cel::matches_glob(
                "entry.labels[key]",
                "variables.labels[key]",
            )),
        ]);
        let is_in_group = Cel::exists(
            "request.userInfo.?groups.orValue([])",
            "group",
            cel::globs_match("groups", "group"),
        );
        Cel::all([
            cel::globs_match("rules", &cel::quote(rule)),
            cel::globs_match("namespaces", "request.?namespace.orValue('')"),
            cel::globs_match("names", "oldObject.metadata.name"),
            Cel::every("entry.?labels.orValue({})", "key", has_label),
            cel::globs_match("users", "request.userInfo.username"),
            Cel::any([Cel::test("!has(entry.groups)"), is_in_group]),
        ])
    }

    pub(super) fn validate(&self, ids: &[&str]) -> Result<(), Invalid> {
        let lists = [
            &self.rules,
            &self.namespaces,
            &self.names,
            &self.users,
            &self.groups,
        ];
        let has_labels = self.labels.iter().flatten().next().is_some();
        if lists.iter().all(|list| list.is_none()) && !has_labels {
            return Err(Invalid::new(
                "this would exempt everything; give rules, namespaces, names, labels, users or groups",
            ));
        }
        for (index, rule) in self.rules.iter().flatten().enumerate() {
            if !ids.iter().any(|id| text::glob(rule, id)) {
                let error = text::unknown("rule", rule, ids);
                return Err(error.within_item(index).within("rules"));
            }
        }
        Ok(())
    }
}
