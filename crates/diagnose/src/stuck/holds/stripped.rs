//! What is left to hang once another object's finalizer was removed by force, as
//! `hypershift destroy cluster --force` does.

use fleetwarden_rules::kubernetes::kinds::{MACHINE_SET, NAMESPACE};
use fleetwarden_rules::kubernetes::kubectl::shell_word;
use fleetwarden_rules::upstream::cluster_api;
use serde_json::json;

use super::Context;
use crate::ObjectSource;
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::item::Item;
use crate::stuck::objects::Found;

/// The cause for a Machine whose controller needs a MachineSet that is gone.
pub fn machine_set<S: ObjectSource>(machine: &Item, context: &Context<'_, S>) -> Option<Cause> {
    let (index, set) = cluster_api::machine::needed_set(&machine.id, machine.object())?;
    matches!(context.objects.find(&set), Found::Gone).then(|| {
        let message = format!("Its {set} is gone, and its controller stops at the reference to that.");
        let path = format!("/metadata/ownerReferences/{index}");
        let patch = json!([
            {"op": "test", "path": format!("{path}/kind"), "value": MACHINE_SET.name},
            {"op": "remove", "path": path},
        ]);
        let fix = format!(
            "Remove the reference, and the controller goes on to destroy the machine: kubectl patch {} --type json -p '{patch}'",
            machine.id.for_kubectl()
        );
        Cause::new(&machine.id, Reason::MachineSetGone, message, fix)
    })
}

/// The namespace controller passes over a Namespace that lost its finalizer before its deletion.
pub fn namespace(item: &Item) -> Option<Cause> {
    // A dump that was cut down may lack the spec, and with it the finalizer.
    let has_spec = || item.object().at("spec").is_ok_and(|spec| !spec.is_null());
    (item.id.is(&NAMESPACE) && item.finalizers().is_empty() && has_spec()).then(|| {
        let name = &item.id.name;
        let message = "It lost the finalizer kubernetes, so the namespace controller neither empties nor removes it.";
        let restored = json!({
            "apiVersion": "v1", "kind": NAMESPACE.name, "metadata": {"name": name},
            "spec": {"finalizers": ["kubernetes"]},
        });
        let fix = format!(
            "Put the finalizer back, and all that is still in the namespace is deleted, including any cluster, with its machines and volumes: echo {} | kubectl replace --raw {} -f -",
            shell_word(&restored.to_string()),
            shell_word(&format!("/api/v1/namespaces/{name}/finalize")),
        );
        Cause::new(&item.id, Reason::FinalizerLost, message.into(), fix)
    })
}
