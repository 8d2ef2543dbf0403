//! The one parser of a kind in settings.
//!
//! The spellings are `group/Kind` and `group/version/Kind`, and for a core kind `Kind` and
//! `v1/Kind`. A version says how to look the kind up, and never narrows which objects are judged.

use std::borrow::Cow;

use serde::Deserialize;

use super::kinds::{Kind, group_and_version};
use crate::value::invalid::Invalid;
use crate::value::text;

/// A kind, as settings name it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct KindName {
    /// The API group. The core group is empty.
    pub group: Cow<'static, str>,
    pub version: Option<Cow<'static, str>>,
    pub name: Cow<'static, str>,
}

impl KindName {
    /// The error for a missing `apiVersion` or `apiVersions` beside a `kind` that has no version.
    pub const NO_VERSION: &str = "is required, unless `kind` is written as group/version/Kind";

    /// Reads the name of exactly one kind.
    pub fn parse(written: &str) -> Result<Self, Invalid> {
        Self::parse_with(written, "", "with no glob")
    }

    /// Reads a name whose group and kind may be globs.
    pub fn parse_glob(written: &str) -> Result<Self, Invalid> {
        Self::parse_with(written, "*?", "such as apps/Deployment")
    }

    fn parse_with(written: &str, wildcards: &str, advice: &str) -> Result<Self, Invalid> {
        let (api, name) = written.rsplit_once('/').unwrap_or(("", written));
        let (group, version) = match api.split_once('/') {
            Some((group, version)) => (group, Some(version)),
            None if api == "v1" => ("", Some(api)),
            None => (api, None),
        };
        let is_wild = |letter: char| wildcards.contains(letter);
        let is_lowercase = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit();
        let is_valid = name.starts_with(|first: char| first.is_ascii_uppercase() || is_wild(first))
            && (name.chars()).all(|letter| letter.is_ascii_alphanumeric() || is_wild(letter))
            && (group.chars())
                .all(|letter| is_lowercase(letter) || ".-".contains(letter) || is_wild(letter))
            && version.is_none_or(|text| text.starts_with('v') && text.chars().all(is_lowercase));
        if !is_valid {
            let found = text::shorten(written, 100);
            return Err(Invalid::new(format!(
                "expected group/Kind or group/version/Kind, {advice}, found \"{found}\""
            )));
        }
        Ok(Self {
            group: group.to_owned().into(),
            version: version.map(|version| version.to_owned().into()),
            name: name.to_owned().into(),
        })
    }

    /// Reads a `kind` that has an `apiVersion` or `apiVersions` key beside it. A bare kind belongs
    /// to the group of those versions, and any other spelling must agree with them.
    ///
    /// Returns the bare kind, and the `apiVersion` to use if that key is left out.
    pub fn parse_beside(
        written: &str,
        api_versions: &[&str],
    ) -> Result<(String, Option<String>), Invalid> {
        if !written.is_empty() && !written.contains('/') {
            return Ok((written.to_owned(), None));
        }
        let kind = Self::parse(written)?;
        let api_version = kind.version.is_some().then(|| kind.api_version());
        let is_of_group = |given: &&str| group_and_version(given).0 == kind.group;
        let is_listed = |own: &str| api_versions.is_empty() || api_versions.contains(&own);
        if !api_versions.iter().all(is_of_group) || !api_version.as_deref().is_none_or(is_listed) {
            let given = api_versions.join(", ");
            let given = text::shorten(&given, 200);
            return Err(Invalid::new(format!(
                "its group or version differs from the {given} beside it"
            )));
        }
        let api_version = api_version.filter(|_| api_versions.is_empty());
        Ok((kind.name.into_owned(), api_version))
    }

    /// Whether this names the kind, in any version.
    pub fn is(&self, group: &str, name: &str) -> bool {
        self.name == name && self.group == group
    }

    /// The kind's row in the table, which every preset's kind has.
    pub fn row(&self) -> Option<&'static Kind> {
        Kind::find(&self.group, &self.name)
    }

    /// The `apiVersion`, in which the version is `v1` unless one is given.
    pub fn api_version(&self) -> String {
        let version = self.version.as_deref().unwrap_or("v1");
        match &*self.group {
            "" => version.to_owned(),
            group => format!("{group}/{version}"),
        }
    }

    /// The schema of the spellings, in which a core kind must match the expression `core`.
    #[cfg(feature = "schema")]
    pub fn schema(core: &str) -> schemars::Schema {
        // A group is anything but `v1`.
        let group = "([a-uw-z0-9.-][a-z0-9.-]*|v[a-z02-9.-][a-z0-9.-]*|v1[a-z0-9.-]+)";
        let pattern = format!("^((v1/)?({core})|{group}/(v[a-z0-9]*/)?[A-Z][A-Za-z0-9]*)$");
        schemars::json_schema!({"type": "string", "pattern": pattern})
    }
}

impl TryFrom<String> for KindName {
    type Error = Invalid;

    fn try_from(written: String) -> Result<Self, Invalid> {
        Self::parse(&written)
    }
}
