//! The tools that apply a person's files.

use super::{argo_cd, flux};
use crate::kubernetes::kinds::{self, Kind};

/// The kinds that stand for other manifests, which their controllers render and apply.
pub const KINDS: [Kind; 6] = [
    kinds::APPLICATION,
    kinds::APPLICATION_SET,
    kinds::HELM_CHART_PROXY,
    kinds::HELM_RELEASE,
    kinds::KUSTOMIZATION,
    kinds::RESOURCE_SET,
];

/// A glob for kubectl's field managers, of which each command has its own.
pub(crate) const KUBECTL: &str = "kubectl*";

/// The field managers of the tools that show a denial to a person, whichever account they run as.
///
/// Terraform's Kubernetes provider is `Terraform` for a manifest and `HashiCorp` for a typed resource. Its
/// Helm provider, and Pulumi's, go by the name of their program.
pub(crate) const FIELD_MANAGERS: [&str; 9] = [
    KUBECTL,
    "helm",
    argo_cd::FIELD_MANAGER,
    flux::HELM_FIELD_MANAGER,
    flux::KUSTOMIZE_FIELD_MANAGER,
    "Terraform",
    "HashiCorp",
    "terraform-provider-*",
    "pulumi-*",
];
