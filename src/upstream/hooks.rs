//! Helm's and Argo CD's hook annotations, which say when an object is applied and whether it stays.

use crate::kubernetes::Object;

pub(super) const HELM_HOOK: &str = "helm.sh/hook";
pub(super) const ARGO_HOOK: &str = "argocd.argoproj.io/hook";
pub(super) const HELM_DELETION: &str = "helm.sh/hook-delete-policy";
pub(super) const ARGO_DELETION: &str = "argocd.argoproj.io/hook-delete-policy";

/// The annotations that tell whether a Job runs, and whether its pods stay.
pub const JOB_ANNOTATIONS: [&str; 4] = [HELM_HOOK, ARGO_HOOK, HELM_DELETION, ARGO_DELETION];

/// A tool that orders an install by annotations. A chart must suit both.
#[derive(Clone, Copy)]
pub enum DeployTool {
    Helm,
    ArgoCd,
}

/// The point at which a first install writes an object. Within one step, both tools write
/// PodDisruptionBudgets before workloads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct InstallStep<'o> {
    phase: HookPhase,
    wave: i64,
    /// Helm runs the hooks of one weight in the order of their names.
    name: &'o str,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum HookPhase {
    Before,
    Main,
    After,
    /// A test, or a hook for another event.
    Never,
}

impl DeployTool {
    pub const ALL: [Self; 2] = [Self::Helm, Self::ArgoCd];

    /// The step at which a first install writes the object, or `None` if it does not.
    pub fn step<'o>(self, object: &'o Object<'_>) -> Option<InstallStep<'o>> {
        let phases = |key| {
            words(object, key)
                .iter()
                .map(|event| self.phase(event))
                .min()
        };
        let weight = || object.annotation("helm.sh/hook-weight");
        let (phase, wave, name) = match (self, phases(HELM_HOOK)) {
            (Self::Helm, None) => (None, None, ""),
            (Self::Helm, hook) => (hook, weight(), &*object.name),
            (Self::ArgoCd, hook) => {
                let hook = phases(ARGO_HOOK).or(hook);
                let wave = object.annotation("argocd.argoproj.io/sync-wave");
                (hook, wave.or_else(|| hook.and(weight())), "")
            }
        };
        (phase != Some(HookPhase::Never)).then(|| InstallStep {
            phase: phase.unwrap_or(HookPhase::Main),
            wave: wave.and_then(|wave| wave.parse().ok()).unwrap_or(0),
            name,
        })
    }

    /// Argo CD cannot tell an install from an upgrade, and runs the hooks of both.
    fn phase(self, event: &str) -> HookPhase {
        match (self, event) {
            (_, "pre-install") | (Self::ArgoCd, "pre-upgrade" | "presync") => HookPhase::Before,
            (Self::ArgoCd, "sync") => HookPhase::Main,
            (_, "post-install") | (Self::ArgoCd, "post-upgrade" | "postsync") => HookPhase::After,
            _ => HookPhase::Never,
        }
    }
}

/// Whether an install or an upgrade writes the object.
pub fn is_deployed(object: &Object<'_>) -> bool {
    DeployTool::ArgoCd.step(object).is_some()
}

/// Whether the object is a hook that its tool deletes once it has succeeded.
pub fn is_deleted_on_success(object: &Object<'_>) -> bool {
    let says = |key, word| words(object, key).iter().any(|item| item == word);
    [HELM_HOOK, ARGO_HOOK]
        .iter()
        .any(|key| object.annotation(key).is_some())
        && (says(HELM_DELETION, "hook-succeeded") || says(ARGO_DELETION, "hooksucceeded"))
}

/// The items of an annotation that holds a list, in lower case as Helm reads them.
fn words(object: &Object<'_>, key: &str) -> Vec<String> {
    let list = object.annotation(key).unwrap_or_default();
    let words = list
        .split(',')
        .map(str::trim)
        .filter(|word| !word.is_empty());
    words.map(str::to_ascii_lowercase).collect()
}
