//! Flux.
//!
//! The sources are `main.go` of fluxcd/helm-controller and of fluxcd/kustomize-controller.

/// The field manager of a HelmRelease's objects.
pub const HELM_FIELD_MANAGER: &str = "helm-controller";

/// The field manager of a Kustomization's objects.
pub const KUSTOMIZE_FIELD_MANAGER: &str = "kustomize-controller";

/// A glob for the user that applies a Kustomization, unless that names a ServiceAccount.
pub const KUSTOMIZE_USER: &str = "system:serviceaccount:*:kustomize-controller";
