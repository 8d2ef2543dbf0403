//! The settings of `ha-pdb`.

use serde::Deserialize;

use super::custom_kind::CustomKind;
use super::kind::WorkloadKind;
use super::operators;
use super::workload::Workload;
use crate::admission::request::Request;
use crate::kubernetes::kinds::group_and_version;
use crate::kubernetes::{KindName, LabelSelector};
use crate::policy::settings::slips;
use crate::upstream::{cluster_api, flux, hypershift};
use crate::value::invalid::Invalid;
use crate::value::json::Json;

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct HaPdbSettings {
    /// The number of replicas from which a workload is highly available. The default is 2.
    #[cfg_attr(feature = "schema", schemars(range(min = 1)))]
    pub min_replicas: u32,
    /// A label selector, on their own labels, for the workloads that must be protected. The default is all.
    workload_selector: Option<LabelSelector>,
    /// Workload kinds beside Deployment and StatefulSet. Each must serve `/scale`, or make one of those two. A kind that
    /// `fleetwarden check` knows needs only `apiVersion` and `kind`.
    #[serde(deserialize_with = "CustomKind::read_all")]
    pub workload_kinds: Vec<CustomKind>,
    /// Globs for the field managers of the tools that show a denial to a person. They are refused whichever
    /// account they run as; other ServiceAccounts only get a warning. The default is `kubectl*`, `helm`,
    /// `argocd-controller`, `helm-controller`, `kustomize-controller`, `Terraform`, `HashiCorp`,
    /// `terraform-provider-*` and `pulumi-*`.
    deploy_tools: Option<Vec<String>>,
    /// Installers that always write a workload before its budget, and so only get a warning.
    workload_first_installers: Installers,
}

impl Default for HaPdbSettings {
    fn default() -> Self {
        Self {
            min_replicas: 2,
            workload_selector: None,
            workload_kinds: Vec::new(),
            deploy_tools: None,
            workload_first_installers: Installers::default(),
        }
    }
}

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Installers {
    /// Globs for their users. The default is Flux's `system:serviceaccount:*:kustomize-controller`.
    users: Option<Vec<String>>,
    /// Globs for their field managers. The default is `kustomize-controller`, `hypershift` and `clusterctl`.
    field_managers: Option<Vec<String>>,
}

impl HaPdbSettings {
    /// Whether the workload must be protected once it has enough replicas.
    pub(super) fn is_in_scope(&self, workload: &Workload<'_>) -> bool {
        workload.is_scalable()
            && self
                .workload_selector
                .as_ref()
                .is_none_or(|wanted| wanted.matches(|key| workload.object.label(key)))
    }

    pub(super) fn is_workload_first(&self, request: &Request<'_>) -> bool {
        let Installers {
            users,
            field_managers,
        } = &self.workload_first_installers;
        let by_user = match users {
            Some(users) => request.is_by(users),
            None => request.is_by(&[flux::KUSTOMIZE_USER]),
        };
        by_user
            || match field_managers {
                Some(managers) => request.is_through(managers),
                None => request.is_through(&[
                    flux::KUSTOMIZE_FIELD_MANAGER,
                    hypershift::FIELD_MANAGER,
                    cluster_api::CLUSTERCTL,
                ]),
            }
    }

    /// Whether a denial would reach someone who can correct the file. A controller would retry for ever, and
    /// nobody can list the world's controllers, so the deploy tools are listed instead.
    pub(super) fn can_act_on_denial(&self, request: &Request<'_>) -> bool {
        !request.is_by_system_user()
            || match &self.deploy_tools {
                Some(tools) => request.is_through(tools),
                None => request.is_through_deploy_tool(),
            }
    }

    /// A label with no value in `workloadSelector` must not drop out, and so select more.
    /// Kubernetes reads it as the empty string.
    pub(super) fn narrow(&mut self, written: Json<'_>) -> Vec<Invalid> {
        self.workload_kinds.iter_mut().for_each(operators::complete);
        let selector = written.get("workloadSelector");
        let labels = selector
            .and_then(|selector| selector.get("matchLabels"))
            .unwrap_or_default();
        let Some(selector) = self
            .workload_selector
            .as_mut()
            .filter(|_| !labels.is_null())
        else {
            return Vec::new();
        };
        for (key, _) in labels.members().into_iter().flatten() {
            selector.match_labels.entry(key.into_owned()).or_default();
        }
        Vec::from_iter(slips::blank(labels).map(|slip| slip.within("workloadSelector.matchLabels")))
    }

    pub(super) fn validate(&self) -> Result<(), Invalid> {
        if self.min_replicas == 0 {
            return Err(Invalid::new("must be at least 1").within("minReplicas"));
        }
        if let Some(wanted) = &self.workload_selector {
            wanted
                .validate()
                .map_err(|error| error.within("workloadSelector"))?;
        }
        for (index, kind) in self.workload_kinds.iter().enumerate() {
            self.validate_kind(kind)
                .map_err(|error| error.within_item(index).within("workloadKinds"))?;
        }
        Ok(())
    }

    fn validate_kind(&self, custom: &CustomKind) -> Result<(), Invalid> {
        let refuse = |key, cause: &str| Err(Invalid::new(cause).within(key));
        custom.parse_kind().map_err(|error| error.within("kind"))?;
        if custom.api_version.is_empty() {
            return refuse("apiVersion", KindName::NO_VERSION);
        }
        let (group, version) = group_and_version(&custom.api_version);
        if version.is_empty() || version.contains(['/', '.', '*']) {
            return refuse(
                "apiVersion",
                "expected a group and a version, such as `argoproj.io/v1alpha1`",
            );
        }
        if !custom.kind.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return refuse("kind", "expected one kind, such as `Rollout`");
        }
        if (group, &*custom.kind) == ("apps", "ReplicaSet") {
            return refuse(
                "kind",
                "ReplicaSets are never checked, because that stalls rollouts",
            );
        }
        if !matches!(WorkloadKind::find(group, &custom.kind, self), Some(WorkloadKind::Custom(first)) if std::ptr::eq(first, custom))
        {
            return refuse("kind", "this kind is built in, or listed twice");
        }
        custom.validate_paths()
    }
}
