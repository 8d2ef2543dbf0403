//! Kubewarden's field masks.

use std::collections::BTreeMap;

use serde_json::Value;

/// The fields to keep. An empty mask keeps everything.
#[derive(Default)]
pub struct Mask<'a>(BTreeMap<&'a str, Mask<'a>>);

impl<'a> Mask<'a> {
    /// The mask of dotted paths. Kubewarden never masks an object's type or its metadata.
    pub fn new(paths: impl IntoIterator<Item = &'a str>) -> Self {
        let mut root = Self::default();
        for path in paths {
            (path.split('.')).fold(&mut root, |mask, key| mask.0.entry(key).or_default());
        }
        if !root.0.is_empty() {
            let whole = ["apiVersion", "kind", "metadata"];
            root.0.extend(whole.map(|key| (key, Self::default())));
        }
        root
    }

    /// Drops from a value every field that the mask does not keep.
    pub fn prune(&self, value: &mut Value) {
        match value {
            _ if self.0.is_empty() => {}
            Value::Array(items) => items.iter_mut().for_each(|item| self.prune(item)),
            Value::Object(fields) => fields.retain(|key, value| {
                let mask = self.0.get(key.as_str());
                mask.map(|mask| mask.prune(value)).is_some()
            }),
            _ => {}
        }
    }
}
