//! The writes that remove a finalizer which is guarded.

use super::{
    presets,
    providers::{ENDING, ROWS, START},
};
use crate::{
    conditions::model::Gate,
    kinds::{CLUSTER, Subresource, providers},
    policy::{
        cel::{self, Cel},
        metadata::ContextAwareResource,
        registration::{Registration, Watch},
    },
};

pub fn of_presets() -> Registration {
    let mut watches = Vec::new();
    for resource in presets::ALL {
        let Some(kind) = resource.kind.row() else {
            continue;
        };
        for subresource in [None, Some(Subresource::Finalize)] {
            // Only `/finalize` writes a Namespace's own list.
            let written_at =
                |gate: &Gate| gate.field.as_ref().and(kind.serving(Subresource::Finalize));
            let gates = resource
                .gates
                .iter()
                .filter(|it| written_at(it) == subresource);
            let removals = gates.map(|gate| removes(&cel::quote(&gate.finalizer), gate.list()));
            watches.extend(Watch::updates(kind, subresource, Cel::any(removals)));
        }
    }
    let any_removal = removes("name", Gate::DEFAULT_LIST);
    let stored = list("oldObject", Gate::DEFAULT_LIST);
    for (kind, finalizer, _) in ROWS {
        let removal = removes(&cel::quote(finalizer), Gate::DEFAULT_LIST);
        watches.extend(Watch::updates(kind, None, removal));
    }
    let is_guarded = Cel::any([
        Cel::test(format!("name.endsWith('{ENDING}')")),
        Cel::test(format!("name.startsWith('{START}')")),
    ]);
    let strips = Cel::exists(&stored, "name", Cel::all([any_removal.clone(), is_guarded]));
    for kind in providers::GROUPS {
        watches.extend(Watch::updates(kind, None, strips.clone()));
    }
    Registration {
        watches,
        lookups: ContextAwareResource::all_of(&CLUSTER).collect(),
        own_kinds: Some(Cel::exists(&stored, "name", any_removal)),
        ..Registration::default()
    }
}

/// `finalizer` is CEL. Nearly every write keeps it, so that is tested first.
fn removes(finalizer: &str, path: &str) -> Cel {
    Cel::all([
        Cel::test(format!("!({finalizer} in {})", list("object", path))),
        Cel::test(format!("{finalizer} in {}", list("oldObject", path))),
    ])
}

fn list(object: &str, path: &str) -> String {
    format!("{object}{}.orValue([])", cel::select(path))
}
