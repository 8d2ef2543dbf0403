//! Decides which placeholders Flux's kustomize-controller fills, and with whose values.
//!
//! The rules are those of fluxcd/pkg, `kustomize/kustomize_varsub.go`.

use fleetwarden_manifests::Vars;
use fleetwarden_manifests::object::{items, text};
use serde_json::Value;

/// With this label or annotation set to `disabled`, an object's placeholders stay as they are.
const SUBSTITUTE: &str = "kustomize.toolkit.fluxcd.io/substitute";

/// Whether a Kustomization substitutes at all. Without a variable, it does not even use defaults.
pub fn is_enabled(kustomization: &Value) -> bool {
    let post_build = &kustomization["spec"]["postBuild"];
    let inline = post_build["substitute"].as_object();
    inline.is_some_and(|values| !values.is_empty())
        || !items(post_build, "/substituteFrom").is_empty()
        || text(post_build, "/substituteStrategy") == "Always"
}

/// The values for one of a deployer's objects. One that opts out gets only those that are `given`
/// on the command line.
pub fn vars_for(object: &Value, of_deployer: &Vars, given: &Vars) -> Vars {
    let is_disabled = |field: &&str| object["metadata"][field][SUBSTITUTE] == "disabled";
    match ["labels", "annotations"].iter().any(is_disabled) {
        true => given.without_defaults(),
        false => of_deployer.clone(),
    }
}

/// Fills a deployer that no Kustomization is known to substitute in. The patches of one that
/// substitutes are left for it to fill, so that a default does not take the place of its own value.
pub fn fill_deployer(deployer: &mut Value, vars: &Vars) {
    let has_own_values = is_enabled(deployer);
    let patches = deployer.pointer_mut("/spec/patches");
    let patches = patches.filter(|_| has_own_values).map(Value::take);
    vars.fill(deployer);
    if let Some((field, patches)) = deployer.pointer_mut("/spec/patches").zip(patches) {
        *field = patches;
    }
}
