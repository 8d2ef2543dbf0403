//! What Helm's and Argo CD's annotations say of an object: when it is written, and whether it stays.

use crate::admission::object::Object;

const HELM_HOOK: &str = "helm.sh/hook";
const ARGO_HOOK: &str = "argocd.argoproj.io/hook";

/// When an install writes an object. Within one step, both tools write budgets before workloads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct InstallStep {
    phase: HookPhase,
    wave: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum HookPhase {
    Before,
    Main,
    After,
    /// A test, or a hook for a deletion or a failure.
    Never,
}

impl InstallStep {
    pub fn of(object: &Object<'_>) -> Self {
        let events = [ARGO_HOOK, HELM_HOOK].into_iter();
        let phase = events
            .filter_map(|key| words(object, key).iter().map(|it| phase(it)).min())
            .next();
        let weight = phase.and_then(|_| object.annotation("helm.sh/hook-weight"));
        let wave = object.annotation("argocd.argoproj.io/sync-wave").or(weight);
        Self {
            phase: phase.unwrap_or(HookPhase::Main),
            wave: wave.and_then(|wave| wave.parse().ok()).unwrap_or(0),
        }
    }

    pub fn is_never(self) -> bool {
        self.phase == HookPhase::Never
    }
}

fn phase(event: &str) -> HookPhase {
    match event {
        "pre-install" | "pre-upgrade" | "PreSync" => HookPhase::Before,
        "Sync" => HookPhase::Main,
        "post-install" | "post-upgrade" | "PostSync" => HookPhase::After,
        _ => HookPhase::Never,
    }
}

/// Whether the object is a hook that its tool deletes once it has succeeded.
pub(super) fn is_deleted_on_success(object: &Object<'_>) -> bool {
    let says = |key, word| words(object, key).iter().any(|it| it == word);
    [HELM_HOOK, ARGO_HOOK]
        .iter()
        .any(|key| object.annotation(key).is_some())
        && (says("helm.sh/hook-delete-policy", "hook-succeeded")
            || says("argocd.argoproj.io/hook-delete-policy", "HookSucceeded"))
}

/// The items of an annotation that holds a list.
fn words(object: &Object<'_>, key: &str) -> Vec<String> {
    let list = object.annotation(key).unwrap_or_default();
    let words = list.split(',').map(str::trim).filter(|it| !it.is_empty());
    words.map(String::from).collect()
}
