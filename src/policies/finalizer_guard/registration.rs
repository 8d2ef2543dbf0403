//! The writes that remove a guarded finalizer, unless its own controller makes them.

use std::collections::BTreeMap;

use super::presets;
use super::rules::finalizer_stripped;
use crate::admission::request::Operation;
use crate::conditions::model::{Gate, Resource};
use crate::conditions::watch;
use crate::kubernetes::kinds::{CLUSTER, Subresource};
use crate::policy::cel::{self, Cel};
use crate::policy::metadata::ContextAwareResource;
use crate::policy::registration::{Registration, Watch};
use crate::policy::setting_paths::{KindSetting, KnownKeys};
use crate::upstream::cluster_api::{self, FINALIZER_ENDING, FINALIZER_START};
use crate::upstream::controllers::Controller;
use crate::upstream::finalizers;

pub fn of_presets() -> Registration {
    let mut watches = Vec::new();
    let mut by_controller = BTreeMap::<_, Vec<_>>::new();
    for resource in presets::ALL {
        let Some(kind) = resource.kind.row() else {
            continue;
        };
        for gate in resource.gates.iter() {
            // Only the subresource `finalize` writes a Namespace's `spec.finalizers`.
            let subresource = gate.field.as_ref().and(kind.serving(Subresource::Finalize));
            let mut removal = removes(&cel::quote(&gate.finalizer), gate.list());
            if let Some((controller, may_be_stopped)) = unconditional_controller(resource, gate) {
                // Settings that list the controller may leave out its default users, so every
                // removal is then sent.
                let every_removal = Watch::updates(kind, subresource, removal.clone());
                by_controller
                    .entry(controller)
                    .or_default()
                    .extend(every_removal);
                removal = Cel::all([
                    removal,
                    Cel::any([is_by(controller).negated(), may_be_stopped]),
                ]);
            }
            watches.extend(Watch::updates(kind, subresource, removal));
        }
    }
    let any_removal = removes("name", Gate::DEFAULT_LIST);
    let stored = list("oldObject", Gate::DEFAULT_LIST);
    let by_person = |removal| Cel::all([removal, finalizer_stripped::may_be_by_person()]);
    let has_preset = |kind| {
        presets::ALL
            .iter()
            .any(|preset| preset.kind.row() == Some(kind))
    };
    for finalizer in finalizers::all().filter(|finalizer| !has_preset(finalizer.kind)) {
        let removal = removes(&cel::quote(finalizer.name), Gate::DEFAULT_LIST);
        watches.extend(Watch::updates(finalizer.kind, None, by_person(removal)));
    }
    let is_guarded = Cel::any([
        Cel::test(format!("name.endsWith('{FINALIZER_ENDING}')")),
        Cel::test(format!("name.startsWith('{FINALIZER_START}')")),
    ]);
    let strips = Cel::exists(&stored, "name", Cel::all([any_removal, is_guarded]));
    for kind in cluster_api::provider_groups() {
        watches.extend(Watch::updates(kind, None, by_person(strips.clone())));
    }
    let mut registration = Registration {
        watches,
        lookups: ContextAwareResource::all_of(&CLUSTER).collect(),
        kind_settings: kind_settings(),
        rule_id_paths: &["resources.gates.id", "resources.gates.alternatives.id"],
        known_keys: vec![KnownKeys {
            setting: "controllers",
            noun: "controller",
            built_in: Controller::settings().collect(),
            declared_at: &[
                "resources.gates.alternatives.controller",
                "resources.gates.alternatives.untilConfigured",
            ],
        }],
        ..Registration::default()
    };
    for (name, removals) in by_controller {
        registration.widen(format!("controllers.{name}"), removals);
    }
    registration
}

fn kind_settings() -> Vec<KindSetting> {
    let updates = KindSetting {
        entries: &["resources"],
        kinds: &["kind"],
        operations: &[Operation::Update],
        ..KindSetting::default()
    };
    // A gate's own list may be one that only a subresource writes, as a Namespace's is.
    let of_subresources = KindSetting {
        only_with: &["gates.field"],
        subresources: &[Subresource::Status, Subresource::Finalize],
        ..updates.clone()
    };
    vec![updates, of_subresources]
}

/// The controller that a gate lets through whatever the object says, and the test that an earlier
/// alternative may decide first.
fn unconditional_controller<'g>(resource: &Resource, gate: &'g Gate) -> Option<(&'g str, Cel)> {
    let mut earlier = Vec::new();
    for alternative in gate.alternatives.iter() {
        if let Some(name) = alternative.unconditional_controller() {
            return Some((name, Cel::any(earlier)));
        }
        if alternative.exclusive {
            break;
        }
        earlier.push(watch::may_have_been_in(
            resource,
            alternative.require.iter(),
        ));
    }
    None
}

/// CEL that is true if the user is one that the controller runs as in a default installation.
fn is_by(controller: &str) -> Cel {
    let namespace = cel::hole("request.?namespace.orValue('')");
    let known = Controller::find(controller).into_iter();
    Cel::any(known.flat_map(|known| known.users(&namespace)).map(|user| {
        let user = cel::interpolated(&user);
        Cel::test(format!("{} == {user}", cel::USER))
    }))
}

/// CEL that is true if the write removes `finalizer`, itself a CEL expression, from the list at
/// `path`. Nearly every write keeps the finalizer, so that is tested first.
fn removes(finalizer: &str, path: &str) -> Cel {
    Cel::all([
        Cel::test(format!("!({finalizer} in {})", list("object", path))),
        Cel::test(format!("{finalizer} in {}", list("oldObject", path))),
    ])
}

fn list(object: &str, path: &str) -> String {
    format!("{object}{}.orValue([])", cel::select(path))
}
