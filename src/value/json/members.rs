//! The members of a JSON object, found in one pass.

use std::borrow::Cow;
use std::fmt;
use std::rc::Rc;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Json;
use crate::value::invalid::Invalid;

/// A string, borrowed from the JSON unless it holds an escape.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Str<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// Keys and values in their written order. A clone shares them.
#[derive(Clone, Debug, Default)]
pub struct Members<'a>(Rc<Vec<(Cow<'a, str>, Json<'a>)>>);

impl<'a> Members<'a> {
    /// The value under `key`, or null. If the key is repeated, the last value counts, as in the API
    /// server.
    pub fn get(&self, key: &str) -> Json<'a> {
        let member = self.0.iter().rfind(|(name, _)| name == key);
        member.map_or(Json::NULL, |(_, value)| *value)
    }

    /// Applies `read` to the value under `key`, and names that key in its error.
    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(Json<'a>) -> Result<T, Invalid>,
    ) -> Result<T, Invalid> {
        read(self.get(key)).map_err(|error| error.within(key))
    }
}

impl<'a> From<Vec<(Cow<'a, str>, Json<'a>)>> for Members<'a> {
    fn from(members: Vec<(Cow<'a, str>, Json<'a>)>) -> Self {
        Self(members.into())
    }
}

impl<'a> IntoIterator for Members<'a> {
    type Item = (Cow<'a, str>, Json<'a>);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        Rc::unwrap_or_clone(self.0).into_iter()
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Members<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(MembersVisitor)
    }
}

struct MembersVisitor;

impl<'de> Visitor<'de> for MembersVisitor {
    type Value = Members<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::with_capacity(8);
        while let Some((Str(key), value)) = map.next_entry()? {
            members.push((key, value));
        }
        Ok(members.into())
    }
}

/// Finds what [`Members::get`] would, and keeps no other member.
pub(super) struct MemberVisitor<'k>(pub &'k str);

impl<'de> Visitor<'de> for MemberVisitor<'_> {
    type Value = Json<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut found = Json::NULL;
        while let Some((Str(key), value)) = map.next_entry()? {
            if key == self.0 {
                found = value;
            }
        }
        Ok(found)
    }
}
