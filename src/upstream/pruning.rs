//! When Flux, Helm and Argo CD delete an object that they have applied.
//!
//! The sources are:
//!
//! - kustomize-controller's `kustomization_controller.go`: `prune`, `deleteObjects` and
//!   `finalizerShouldDeleteResources`.
//! - helm-controller's `helmrelease_controller.go` and `internal/action/verify.go`.
//! - Helm's `pkg/kube/client.go` and `pkg/action/resource_policy.go`.
//! - Argo CD's `controller/appcontroller.go`, `gitops-engine/pkg/sync/sync_context.go` and
//!   `applicationset/controllers/applicationset_controller.go`.
//! - flux-operator's `resourceset_controller.go`.

use serde_json::Value;

use super::hooks::{ARGO_DELETION, ARGO_HOOK, HELM_DELETION, HELM_HOOK};
use crate::kubernetes::ObjectId;
use crate::kubernetes::kinds;

/// With the value `keep`, this annotation makes Helm leave an object in place.
pub const HELM_RESOURCE_POLICY: &str = "helm.sh/resource-policy";

/// The annotation that holds an object's own options for Argo CD, such as `Prune=false`.
pub const ARGO_SYNC_OPTIONS: &str = "argocd.argoproj.io/sync-options";

/// With this finalizer, an Application deletes its objects when it is deleted.
pub const ARGO_FINALIZER: &str = "resources-finalizer.argocd.argoproj.io";

/// With the value `disabled`, this annotation makes a ResourceSet leave an object in place.
pub const RESOURCE_SET_PRUNE: &str = "fluxcd.controlplane.io/prune";

const RESOURCE_SET_RECONCILE: &str = "fluxcd.controlplane.io/reconcile";

/// Each of these labels or annotations makes a Kustomization leave an object in place.
const KUSTOMIZATION_EXCLUSIONS: [(&str, &str); 3] = [
    ("kustomize.toolkit.fluxcd.io/prune", "disabled"),
    ("kustomize.toolkit.fluxcd.io/reconcile", "disabled"),
    ("kustomize.toolkit.fluxcd.io/ssa", "ignore"),
];

/// The server and the name by which an Application means the cluster that Argo CD runs in.
const ARGO_OWN_CLUSTER: [&str; 2] = ["https://kubernetes.default.svc", "in-cluster"];

/// What a deployer does to an object, from the least harm to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// The deployer leaves the object in place.
    Keeps,
    /// The deployer deletes the object once a person has acted.
    Awaits(Approval),
    /// The deployer deletes the object by itself.
    Deletes,
}

/// What a person must do before a deployer deletes an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Approval {
    /// The deployer is suspended, and must be resumed.
    Resume,
    /// The Application must be synced by hand.
    Sync,
    /// The deletion must be confirmed in Argo CD.
    Confirmation,
}

/// The kinds whose controllers apply other objects, and later delete them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeployerKind {
    /// Flux's Kustomization.
    Kustomization,
    /// Flux's HelmRelease.
    HelmRelease,
    /// The Flux operator's ResourceSet.
    ResourceSet,
    /// Argo CD's Application.
    Application,
    /// Argo CD's ApplicationSet.
    ApplicationSet,
}

/// An object whose controller applies other objects.
#[derive(Clone, Debug)]
pub struct Deployer {
    /// The object's identity.
    pub id: ObjectId,
    /// The object's kind.
    pub kind: DeployerKind,
    manifest: Value,
}

/// What an object's own labels and annotations tell its deployer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Retention {
    /// The most that may happen when the deployer no longer renders the object.
    on_prune: Option<Effect>,
    /// The most that may happen when the deployer is deleted or uninstalled.
    on_deletion: Option<Effect>,
    /// How the deployer runs the object as a hook, if it does.
    pub hook: Option<Hook>,
}

/// An object that its deployer creates at some event, and does not count among what it maintains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    /// An upgrade or a sync runs the hook, and deletes an object of its name before or after.
    Replaced,
    /// An upgrade or a sync does not delete an object for the hook's sake.
    Other,
}

impl Effect {
    fn deletes_if(condition: bool) -> Self {
        if condition {
            Self::Deletes
        } else {
            Self::Keeps
        }
    }

    /// The effect of the value of Argo CD's option `Prune` or `Delete`.
    fn of_sync_option(value: &str) -> Self {
        match value {
            "false" => Self::Keeps,
            "confirm" => Self::Awaits(Approval::Confirmation),
            _ => Self::Deletes,
        }
    }
}

impl Deployer {
    /// Reads a manifest, if it is of one of the [`DeployerKind`]s.
    pub fn of(manifest: &Value) -> Option<Self> {
        let id = ObjectId::of(manifest);
        let known = [
            (kinds::KUSTOMIZATION, DeployerKind::Kustomization),
            (kinds::HELM_RELEASE, DeployerKind::HelmRelease),
            (kinds::RESOURCE_SET, DeployerKind::ResourceSet),
            (kinds::APPLICATION, DeployerKind::Application),
            (kinds::APPLICATION_SET, DeployerKind::ApplicationSet),
        ];
        let (_, kind) = known.into_iter().find(|(kind, _)| id.is(kind))?;
        let manifest = manifest.clone();
        Some(Self { id, kind, manifest })
    }

    /// A name for the cluster that the deployer writes to, unless that is the one that holds it.
    pub fn remote_cluster(&self) -> Option<String> {
        if self.kind == DeployerKind::Application {
            let names = ["/spec/destination/server", "/spec/destination/name"];
            let name = names.into_iter().find_map(|pointer| self.text(pointer))?;
            let name = name.trim_end_matches('/');
            return (!ARGO_OWN_CLUSTER.contains(&name)).then(|| name.to_owned());
        }
        let name = (self.text("/spec/kubeConfig/secretRef/name"))
            .or_else(|| self.text("/spec/kubeConfig/configMapRef/name"))?;
        Some(format!("{}/{name}", self.id.namespace))
    }

    /// Reads what one of the deployer's objects tells it.
    pub fn retention(&self, object: &Value) -> Retention {
        let kept_if = |condition: bool| condition.then_some(Effect::Keeps);
        let always_kept_if = |condition| Retention {
            on_prune: kept_if(condition),
            on_deletion: kept_if(condition),
            hook: None,
        };
        let resource_policy = annotation(object, HELM_RESOURCE_POLICY);
        match self.kind {
            DeployerKind::Kustomization => always_kept_if(
                (KUSTOMIZATION_EXCLUSIONS.iter()).any(|(key, value)| carries(object, key, value)),
            ),
            DeployerKind::ResourceSet => {
                always_kept_if(carries(object, RESOURCE_SET_PRUNE, "disabled"))
            }
            DeployerKind::ApplicationSet => Retention::default(),
            DeployerKind::HelmRelease => {
                let hook = Hook::for_helm(object);
                Retention {
                    on_prune: kept_if(hook.is_some() || resource_policy == Some("keep")),
                    // An uninstall skips an object with this annotation, whatever its value.
                    on_deletion: kept_if(hook.is_some() || resource_policy.is_some()),
                    hook,
                }
            }
            DeployerKind::Application => {
                let hook = Hook::for_argo_cd(object);
                let option = |name| sync_option(list(object, ARGO_SYNC_OPTIONS), name);
                let outlives_application = list(object, HELM_RESOURCE_POLICY)
                    .any(|policy| policy == "keep")
                    || ObjectId::of(object).is(&kinds::CUSTOM_RESOURCE_DEFINITION);
                Retention {
                    on_prune: kept_if(hook.is_some()).or(option("Prune=")),
                    on_deletion: kept_if(outlives_application).or(option("Delete=")),
                    hook,
                }
            }
        }
    }

    /// What happens to an object that the deployer no longer renders. `is_empty` says that it
    /// renders nothing at all any more.
    pub fn on_prune(&self, object: Retention, is_empty: bool) -> Effect {
        let own = match self.kind {
            DeployerKind::Kustomization => Effect::deletes_if(self.is_true("/spec/prune")),
            DeployerKind::HelmRelease | DeployerKind::ResourceSet => Effect::Deletes,
            DeployerKind::ApplicationSet => Effect::deletes_if(self.may_delete_applications()),
            DeployerKind::Application => {
                let automated = &self.manifest["spec"]["syncPolicy"]["automated"];
                let prunes = automated["enabled"] != false
                    && automated["prune"] == true
                    && (!is_empty || automated["allowEmpty"] == true);
                match prunes {
                    true => Effect::Deletes,
                    false => Effect::Awaits(Approval::Sync),
                }
            }
        };
        let allowed = object.on_prune.or_else(|| self.sync_option("Prune="));
        self.once_resumed(own.min(allowed.unwrap_or(Effect::Deletes)))
    }

    /// What happens to an object when the deployer is deleted.
    pub fn on_deletion(&self, object: Retention) -> Effect {
        let deletes = match self.kind {
            DeployerKind::Kustomization => match self.deletion_policy() {
                None => self.is_true("/spec/prune"),
                Some(policy) => matches!(policy, "Delete" | "WaitForTermination"),
            },
            DeployerKind::HelmRelease | DeployerKind::ResourceSet => true,
            DeployerKind::Application => self.has_argo_finalizer("/metadata/finalizers"),
            // The garbage collector deletes the Applications, unless the finalizer gives the
            // controller the time to take their owner references off.
            DeployerKind::ApplicationSet => {
                self.may_delete_applications() || !self.has_argo_finalizer("/metadata/finalizers")
            }
        };
        let allowed = object.on_deletion.or_else(|| self.sync_option("Delete="));
        Effect::deletes_if(deletes && !self.is_suspended()).min(allowed.unwrap_or(Effect::Deletes))
    }

    /// What happens to an object when a HelmRelease uninstalls its release to install another.
    pub fn on_reinstall(&self, object: Retention) -> Effect {
        self.once_resumed(object.on_deletion.unwrap_or(Effect::Deletes))
    }

    /// What happens to an object for the sake of a hook that has its name.
    pub fn on_hook(&self, hook: Hook) -> Effect {
        match (hook, self.kind) {
            (Hook::Other, _) => Effect::Keeps,
            // A hook alone does not put an Application out of sync.
            (Hook::Replaced, DeployerKind::Application) => Effect::Awaits(Approval::Sync),
            (Hook::Replaced, _) => self.once_resumed(Effect::Deletes),
        }
    }

    /// The part of a release's identity that differs in `next`, which makes helm-controller
    /// uninstall the release. `charts` are the two names in `Chart.yaml`, where they are known.
    pub fn release_change(&self, next: &Self, charts: [Option<&str>; 2]) -> Option<&'static str> {
        if self.kind != DeployerKind::HelmRelease {
            return None;
        }
        let differs = |pointer| self.namespace_at(pointer) != next.namespace_at(pointer);
        let keeps_release =
            next.text("/spec/upgrade/chartNameChangeStrategy") == Some("InPlaceUpdate");
        if differs("/spec/storageNamespace") {
            Some("storage namespace")
        } else if differs("/spec/targetNamespace") {
            Some("target namespace")
        } else if release_name(&self.manifest) != release_name(&next.manifest) {
            Some("release name")
        } else if matches!(charts, [Some(old), Some(new)] if old != new) && !keeps_release {
            Some("chart name")
        } else {
            None
        }
    }

    /// Whether the controller reads the repository by itself. It may then act on a commit before
    /// the same commit has changed the deployer's own settings.
    pub fn reads_repository(&self) -> bool {
        match self.kind {
            DeployerKind::ResourceSet => false,
            DeployerKind::ApplicationSet => has_key(&self.manifest["spec"]["generators"], "git"),
            _ => true,
        }
    }

    /// Whether both deployers have the same `spec`.
    pub fn has_spec_of(&self, other: &Self) -> bool {
        self.manifest["spec"] == other.manifest["spec"]
    }

    /// Whether what the deployer renders depends on other objects in its cluster.
    pub fn reads_other_objects(&self) -> bool {
        let spec = &self.manifest["spec"];
        has_key(&spec["generators"], "clusters")
            || has_key(&spec["postBuild"], "substituteFrom")
            || ["valuesFrom", "inputsFrom"]
                .iter()
                .any(|key| spec.get(key).is_some())
    }

    /// A Kustomization's `deletionPolicy`, unless it follows `prune`.
    pub fn deletion_policy(&self) -> Option<&str> {
        (self.text("/spec/deletionPolicy")).filter(|policy| *policy != "MirrorPrune")
    }

    /// Whether an ApplicationSet's template has the finalizer, which then holds in spite of
    /// `preserveResourcesOnDeletion`.
    pub fn has_finalizer_in_template(&self) -> bool {
        self.has_argo_finalizer("/spec/template/metadata/finalizers")
    }

    fn namespace_at(&self, pointer: &str) -> &str {
        self.text(pointer).unwrap_or(&self.id.namespace)
    }

    fn is_suspended(&self) -> bool {
        match self.kind {
            DeployerKind::Kustomization | DeployerKind::HelmRelease => {
                self.is_true("/spec/suspend")
            }
            DeployerKind::ResourceSet => annotation(&self.manifest, RESOURCE_SET_RECONCILE)
                .is_some_and(|value| value.eq_ignore_ascii_case("disabled")),
            DeployerKind::Application | DeployerKind::ApplicationSet => false,
        }
    }

    fn once_resumed(&self, effect: Effect) -> Effect {
        match self.is_suspended() {
            true => effect.min(Effect::Awaits(Approval::Resume)),
            false => effect,
        }
    }

    /// This holds under the controller's default flags, which let each set choose its policy.
    fn may_delete_applications(&self) -> bool {
        let policy = self.text("/spec/syncPolicy/applicationsSync");
        !matches!(policy, Some("create-only" | "create-update"))
    }

    fn has_argo_finalizer(&self, pointer: &str) -> bool {
        let mut endings =
            (self.texts(pointer)).filter_map(|name| name.strip_prefix(ARGO_FINALIZER));
        endings.any(|ending| matches!(ending, "" | "/foreground" | "/background"))
    }

    /// An Application's default for an option that an object does not set itself.
    fn sync_option(&self, prefix: &str) -> Option<Effect> {
        sync_option(self.texts("/spec/syncPolicy/syncOptions"), prefix)
    }

    fn is_true(&self, pointer: &str) -> bool {
        self.manifest.pointer(pointer) == Some(&Value::Bool(true))
    }

    fn text(&self, pointer: &str) -> Option<&str> {
        let text = self.manifest.pointer(pointer)?.as_str()?;
        (!text.is_empty()).then_some(text)
    }

    fn texts(&self, pointer: &str) -> impl Iterator<Item = &str> {
        let items = self.manifest.pointer(pointer).and_then(Value::as_array);
        items.into_iter().flatten().filter_map(Value::as_str)
    }
}

impl Hook {
    /// How Helm runs an object as a hook, if it does.
    pub fn for_helm(object: &Value) -> Option<Self> {
        annotation(object, HELM_HOOK)?;
        let runs = list(object, HELM_HOOK).any(|event| event.ends_with("-upgrade"));
        Some(Self::new(object, runs, &[HELM_DELETION]))
    }

    fn for_argo_cd(object: &Value) -> Option<Self> {
        let runs = if annotation(object, ARGO_HOOK).is_some() {
            list(object, ARGO_HOOK).find(|event| *event != "Skip")?;
            list(object, ARGO_HOOK).any(|event| event.ends_with("Sync"))
        } else {
            annotation(object, HELM_HOOK).filter(|events| *events != "crd-install")?;
            list(object, HELM_HOOK)
                .any(|event| event.ends_with("-install") || event.ends_with("-upgrade"))
        };
        Some(Self::new(object, runs, &[HELM_DELETION, ARGO_DELETION]))
    }

    /// Both tools replace a hook by default. Only a policy of deleting it on failure alone stops that.
    fn new(object: &Value, runs: bool, policy_keys: &[&str]) -> Self {
        let policies = Vec::from_iter(policy_keys.iter().flat_map(|key| list(object, key)));
        let is_on_failure = |policy: &&str| matches!(*policy, "hook-failed" | "HookFailed");
        if runs && (policies.is_empty() || !policies.iter().all(is_on_failure)) {
            Self::Replaced
        } else {
            Self::Other
        }
    }
}

/// The name of a HelmRelease's release, before helm-controller shortens a long one.
pub fn release_name(helm_release: &Value) -> String {
    let [given, namespace, name] = [
        "/spec/releaseName",
        "/spec/targetNamespace",
        "/metadata/name",
    ]
    .map(|pointer| {
        helm_release
            .pointer(pointer)
            .and_then(Value::as_str)
            .unwrap_or_default()
    });
    match (given, namespace) {
        ("", "") => name.to_owned(),
        ("", _) => format!("{namespace}-{name}"),
        _ => given.to_owned(),
    }
}

fn annotation<'a>(object: &'a Value, key: &str) -> Option<&'a str> {
    object["metadata"]["annotations"][key].as_str()
}

/// The items of an annotation that holds a list.
fn list<'a>(object: &'a Value, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let items = annotation(object, key).unwrap_or_default().split(',');
    items.map(str::trim).filter(|item| !item.is_empty())
}

/// Whether a label or an annotation has this value in any case, as Flux's `AnyInMetadata` tests it.
fn carries(object: &Value, key: &str, value: &str) -> bool {
    ["labels", "annotations"].iter().any(|field| {
        let found = object["metadata"][field][key].as_str();
        found.is_some_and(|found| found.eq_ignore_ascii_case(value))
    })
}

fn sync_option<'a>(mut options: impl Iterator<Item = &'a str>, prefix: &str) -> Option<Effect> {
    let value = options.find_map(|option| option.strip_prefix(prefix));
    value.map(Effect::of_sync_option)
}

fn has_key(value: &Value, key: &str) -> bool {
    match value {
        Value::Array(items) => items.iter().any(|item| has_key(item, key)),
        Value::Object(fields) => {
            fields.contains_key(key) || fields.values().any(|field| has_key(field, key))
        }
        _ => false,
    }
}
