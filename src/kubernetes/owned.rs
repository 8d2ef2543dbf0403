//! An object that owns its text, for a program that keeps what it has listed.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::Object;

self_cell::self_cell!(
    struct Parsed {
        owner: Box<RawValue>,
        #[covariant]
        dependent: Object,
    }
    impl {Debug}
);

/// An [`Object`] together with the text that it borrows from. serde_json deserializes one from
/// text or from a `Value`.
#[derive(Debug)]
pub struct OwnedObject(Parsed);

impl OwnedObject {
    /// The object.
    pub fn get(&self) -> &Object<'_> {
        self.0.borrow_dependent()
    }

    /// Sets the `apiVersion` and the `kind`, which the items of a list may lack.
    pub fn with_type(mut self, api_version: &str, kind: &str) -> Self {
        self.0.with_dependent_mut(|_, object| {
            object.api_version = api_version.to_owned().into();
            object.kind = kind.to_owned().into();
        });
        self
    }
}

impl<'de> Deserialize<'de> for OwnedObject {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = Box::<RawValue>::deserialize(deserializer)?;
        let parsed = Parsed::try_new(text, |text| Object::parse(text.get()));
        parsed.map(Self).map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_item_of_a_list_becomes_a_whole_object() {
        let mut item = json!({"metadata": {"name": "a", "finalizers": ["b"]}, "spec": {"c": 1}});
        let object = OwnedObject::deserialize(&item).unwrap();
        let object = object.with_type("v1", "Node");
        assert_eq!(object.get().id().to_string(), "Node a");
        assert_eq!(object.get().finalizers().unwrap(), ["b"]);
        (item["apiVersion"], item["kind"]) = ("v1".into(), "Node".into());
        assert_eq!(object.get().to_value().unwrap(), item);
    }
}
