//! Works out the API resource of a kind, without a cluster to ask.

use std::collections::HashMap;

use fleetwarden_manifests::Manifest;
use fleetwarden_manifests::object::text;
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{CUSTOM_RESOURCE_DEFINITION, plural};
use serde_json::Value;

#[derive(Clone, Debug)]
pub struct ApiResource {
    pub plural: String,
    pub namespaced: bool,
}

/// The resources that CustomResourceDefinitions define, by group and kind.
#[derive(Clone, Debug, Default)]
pub struct ApiResources(HashMap<(String, String), ApiResource>);

impl ApiResources {
    pub fn learn(&mut self, manifests: &[Manifest]) {
        let definitions = manifests
            .iter()
            .filter(|manifest| manifest.id.is(&CUSTOM_RESOURCE_DEFINITION))
            .filter_map(|manifest| serde_json::from_str::<Value>(&manifest.json).ok());
        for definition in definitions {
            let field = |pointer| text(&definition, pointer).to_owned();
            let resource = ApiResource {
                plural: field("/spec/names/plural"),
                namespaced: field("/spec/scope") != "Cluster",
            };
            self.0
                .insert((field("/spec/group"), field("/spec/names/kind")), resource);
        }
    }

    pub fn of(&self, id: &ObjectId) -> ApiResource {
        let defined = self.0.get(&(id.group.clone(), id.kind.clone()));
        defined.cloned().unwrap_or_else(|| ApiResource {
            plural: plural(&id.kind),
            namespaced: !id.namespace.is_empty(),
        })
    }
}
