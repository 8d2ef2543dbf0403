//! The type of an object, as an admission request gives it.

use std::borrow::Cow;

use super::Object;
use super::kinds::{self, Kind, group_and_version};
use crate::value::invalid::Invalid;
use crate::value::json::Json;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GroupVersionKind<'a> {
    /// The API group. The core group is empty.
    pub group: Cow<'a, str>,
    pub version: Cow<'a, str>,
    pub name: Cow<'a, str>,
}

impl<'a> GroupVersionKind<'a> {
    pub fn of(object: &'a Object<'a>) -> Self {
        let (group, version) = group_and_version(&object.api_version);
        Self {
            group: group.into(),
            version: version.into(),
            name: object.kind.as_ref().into(),
        }
    }

    pub fn read(written: Json<'a>) -> Result<Self, Invalid> {
        let written = written.members()?;
        let name = written
            .read("kind", Json::str)?
            .filter(|name| !name.is_empty());
        Ok(Self {
            group: written.read("group", Json::str_or_empty)?,
            version: written.read("version", Json::str_or_empty)?,
            name: name.ok_or_else(|| Invalid::required("kind"))?,
        })
    }

    pub fn is(&self, kind: &Kind) -> bool {
        kind.is(&self.group, &self.name)
    }

    /// Whether this matches `group/Kind`, where both are globs and a core kind has no group.
    /// A lone `*` matches every kind of every group.
    pub fn matches(&self, pattern: &str) -> bool {
        kinds::matches(pattern, &self.group, &self.name)
    }
}
