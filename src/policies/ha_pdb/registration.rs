//! The writes that can change which pods there are, or which budget covers them.

use super::kind::WorkloadKind;
use super::{autoscaler, operators};
use crate::admission::request::Operation;
use crate::kubernetes::kinds::{
    self, HORIZONTAL_POD_AUTOSCALER, Kind, POD_DISRUPTION_BUDGET, Subresource, group_and_version,
};
use crate::policy::cel::Cel;
use crate::policy::metadata::ContextAwareResource;
use crate::policy::registration::{Filter, ListScope, Registration, Watch};
use crate::policy::setting_paths::KindSetting;
use crate::upstream::hooks;
use crate::upstream::hypershift::COMPONENT_LABEL;

pub fn of_presets() -> Registration {
    let mut watches = Vec::new();
    for workload in WorkloadKind::BUILT_IN {
        let Ok(kind) = workload.row() else { continue };
        let only_warns = workload.is_batch();
        watches.extend(writes(kind, changes_pods(workload)).map(|watch| Watch {
            only_warns,
            ..watch
        }));
        if let scale @ Some(_) = kind.serving(Subresource::Scale) {
            watches.extend(Watch::updates(kind, scale, Cel::changes(["spec.replicas"])));
        }
    }
    let floor = Cel::changes([autoscaler::MIN_REPLICAS, autoscaler::TARGET]);
    watches.extend(writes(&HORIZONTAL_POD_AUTOSCALER, floor));
    watches.extend(writes(&POD_DISRUPTION_BUDGET, Cel::changes(["spec"])));
    watches.push(Watch::every(Operation::Delete, &POD_DISRUPTION_BUDGET));
    let mut registration = Registration {
        // Each watched kind is also looked up, to judge the others.
        lookups: (watches.iter())
            .flat_map(|watch| ContextAwareResource::all_of(watch.kind))
            .collect(),
        lists: &[ListScope::Namespace],
        watches,
        in_files: (operators::PRESETS.iter())
            .filter_map(|preset| Kind::find(group_and_version(&preset.api_version).0, &preset.kind))
            .chain([&kinds::CLUSTER_SERVICE_VERSION, &kinds::SCALED_OBJECT])
            .collect(),
        kind_settings: vec![KindSetting {
            entries: &["workloadKinds"],
            kinds: &["kind"],
            api_versions: &["apiVersion"],
            plural: &["plural"],
            operations: &[Operation::Create, Operation::Update],
            subresources: &[Subresource::Scale],
            pins_api_version: true,
            is_looked_up: true,
            ..KindSetting::default()
        }],
        // Such a write earns only warnings, which nobody reads and the audit scan repeats.
        filters: vec![Filter {
            name: "not-a-controllers-own-object",
            condition: is_controllers_own_object().negated(),
            // A user's kind may have a loose schema, and a field that cannot be read is denied.
            unless: &["workloadKinds", "levels.*=deny", "onLookupError=deny"],
        }],
        ..Registration::default()
    };
    registration.widen_to_labels("workloadSelector");
    registration
}

/// A ServiceAccount writes an object that has an owner, or a workload of a hosted control plane.
fn is_controllers_own_object() -> Cel {
    let written = "(request.operation == 'DELETE' ? oldObject : object)";
    let is_hosted = Cel::all([
        Cel::test(format!(
            "request.kind.kind != '{}'",
            POD_DISRUPTION_BUDGET.name
        )),
        Cel::test(format!(
            "{written}.?metadata.?labels[?'{COMPONENT_LABEL}'].hasValue()"
        )),
    ]);
    let is_owned = Cel::test(format!(
        "{written}.?metadata.?ownerReferences.orValue([]) != []"
    ));
    Cel::all([
        Cel::test("request.userInfo.username.startsWith('system:serviceaccount:')"),
        Cel::any([is_owned, is_hosted]),
    ])
}

/// Every CREATE, and the UPDATEs that make a `change` to a live object.
fn writes(kind: &'static Kind, change: Cel) -> impl Iterator<Item = Watch> {
    let updates = Watch::updates(kind, None, Cel::all([Cel::is_live(), change]));
    [Watch::every(Operation::Create, kind)]
        .into_iter()
        .chain(updates)
}

fn changes_pods(kind: WorkloadKind<'_>) -> Cel {
    let mut paths = vec![kind.pod_labels_path()];
    // A write to the object itself cannot change its status.
    let sizes = kind
        .size_paths()
        .into_iter()
        .filter(|path| !path.starts_with("status."));
    paths.extend(sizes.map(String::from));
    if kind == WorkloadKind::Job {
        paths.extend(hooks::JOB_ANNOTATIONS.map(|key| format!("metadata.annotations[\"{key}\"]")));
    }
    if !kind.is_batch() {
        // A workload that leaves a hosted control plane needs a budget from then on.
        paths.push("metadata.ownerReferences".into());
        paths.push(format!("metadata.labels[\"{COMPONENT_LABEL}\"]"));
    }
    Cel::changes(paths)
}
