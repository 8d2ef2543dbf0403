//! The resource that serves a kind, without a cluster to ask.

use std::collections::HashMap;

use fleetwarden_manifests::Manifest;
use fleetwarden_manifests::object::text;
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::plural;
use serde_json::Value;

#[derive(Clone, Debug)]
pub struct ApiResource {
    pub plural: String,
    pub namespaced: bool,
}

/// What CustomResourceDefinitions say, by group and kind.
#[derive(Clone, Debug, Default)]
pub struct ApiResources(HashMap<(String, String), ApiResource>);

impl ApiResources {
    pub fn learn(&mut self, manifests: &[Manifest]) {
        let definitions = manifests
            .iter()
            .filter(|it| {
                it.id.group == "apiextensions.k8s.io" && it.id.kind == "CustomResourceDefinition"
            })
            .filter_map(|it| serde_json::from_str::<Value>(&it.json).ok());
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
