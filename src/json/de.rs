//! Lets serde's derives read a [`Json`]. Errors name their path and the nearest valid spelling.
//!
//! Nothing here limits depth, so the types that are read must not be recursive.

use std::{borrow::Cow, fmt::Display};

use serde::de::{
    self, Deserialize, DeserializeSeed, Expected, IntoDeserializer, Unexpected, Visitor,
    value::MapAccessDeserializer,
};

use super::{Items, Json, Members, Type};
use crate::{invalid::Invalid, text};

/// Reads a struct from those members of an object whose keys pass `keep`.
pub fn from_members<'a, T: Deserialize<'a>>(
    object: Json<'a>,
    keep: fn(&str) -> bool,
) -> Result<T, Invalid> {
    T::deserialize(MapAccessDeserializer::new(Map::of(object, keep)?))
}

impl<'a> de::Deserializer<'a> for Json<'a> {
    type Error = Invalid;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Invalid> {
        match self.type_of() {
            Type::Null => visitor.visit_unit(),
            Type::Bool => visitor.visit_bool(self.0 == "true"),
            Type::Number => visitor.visit_i64(self.int()?.unwrap_or_default()),
            Type::String => self.deserialize_str(visitor),
            Type::List => self.deserialize_seq(visitor),
            Type::Object => self.deserialize_map(visitor),
        }
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Invalid> {
        match self.str()?.ok_or_else(|| self.mismatch("a string"))? {
            Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
            Cow::Owned(text) => visitor.visit_string(text),
        }
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Invalid> {
        self.deserialize_str(visitor)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Invalid> {
        visitor.visit_seq(List(self.items()?.enumerate()))
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Invalid> {
        visitor.visit_map(Map::of(self, |_| true)?)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _name: &'static str,
        _fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Invalid> {
        self.deserialize_map(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Invalid> {
        if self.is_null() {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Invalid> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Invalid> {
        if self.type_of() == Type::Object {
            return visitor.visit_enum(MapAccessDeserializer::new(Map::of(self, |_| true)?));
        }
        visitor.visit_enum(variant(self, variants)?.into_deserializer())
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Invalid> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char bytes byte_buf unit unit_struct tuple
        tuple_struct identifier
    }
}

/// The name of a variant. kubectl and Helm read a bare `off`, `True` or `False` as a boolean,
/// so a boolean stands for the variant of such a name.
fn variant<'a>(value: Json<'a>, variants: &[&'static str]) -> Result<Cow<'a, str>, Invalid> {
    let spellings: &[&str] = match value.0 {
        "true" => &["True"],
        "false" => &["False", "off"],
        _ => &[],
    };
    match variants.iter().find(|name| spellings.contains(name)) {
        Some(name) => Ok(Cow::Borrowed(name)),
        None if value.type_of() == Type::String => value.reader().str(),
        None => Err(value.mismatch(&format!("one of {}", variants.join(", ")))),
    }
}

struct List<'a>(std::iter::Enumerate<Items<'a>>);

impl<'a> de::SeqAccess<'a> for List<'a> {
    type Error = Invalid;

    fn next_element_seed<T: DeserializeSeed<'a>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Invalid> {
        let Some((index, item)) = self.0.next() else {
            return Ok(None);
        };
        let item = seed.deserialize(item);
        item.map(Some).map_err(|error| error.within_item(index))
    }
}

struct Map<'a> {
    members: Members<'a>,
    keep: fn(&str) -> bool,
    current: (Cow<'a, str>, Json<'a>),
}

impl<'a> Map<'a> {
    fn of(object: Json<'a>, keep: fn(&str) -> bool) -> Result<Self, Invalid> {
        Ok(Self {
            members: object.members()?,
            keep,
            current: Default::default(),
        })
    }

    /// Moves to the next member. A null one counts as absent.
    fn advance(&mut self) -> Option<&str> {
        let keep = self.keep;
        self.current = self
            .members
            .find(|(key, value)| !value.is_null() && keep(key))?;
        Some(&self.current.0)
    }
}

impl<'a> de::MapAccess<'a> for Map<'a> {
    type Error = Invalid;

    fn next_key_seed<K: DeserializeSeed<'a>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Invalid> {
        let Some(key) = self.advance() else {
            return Ok(None);
        };
        let parsed = seed.deserialize(key.into_deserializer());
        parsed.map(Some).map_err(|error: Invalid| error.within(key))
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value, Invalid> {
        let (key, value) = &self.current;
        seed.deserialize(*value).map_err(|error| error.within(key))
    }
}

impl de::Error for Invalid {
    fn custom<T: Display>(cause: T) -> Self {
        Self::new(cause.to_string())
    }

    // serde's own wording would link float formatting into every module.
    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Signed(value) => format!("the number {value}"),
            Unexpected::Str(value) => format!("the string \"{}\"", text::shorten(value, 60)),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "an object".to_owned(),
            Unexpected::Unit => "null".to_owned(),
            _ => "something else".to_owned(),
        };
        let expected = expected.to_string();
        let expected = match expected.as_str() {
            "u8" => "an integer from 0 to 255",
            "u16" => "an integer from 0 to 65535",
            "u32" | "usize" => "an integer from 0 to 4294967295",
            "u64" => "an integer of 0 or more",
            "i32" | "i64" => "an integer",
            other => other,
        };
        Self::new(format!("expected {expected}, found {found}"))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_variant(found: &str, known: &'static [&'static str]) -> Self {
        text::unknown("value", found, known)
    }

    fn unknown_field(found: &str, known: &'static [&'static str]) -> Self {
        text::unknown("key", found, known)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::required(key)
    }
}
