//! The Argo CD objects that the scenarios are written with. Each name starts with the scenario's,
//! and a dot.

use crate::deployers::BOOTSTRAP;
use crate::deployers::scenario::{Files, Scenario};

pub const HERE: &str = "repoURL: '<url>', targetRevision: main";
pub const FINALIZER: &str = "finalizers: [resources-finalizer.argocd.argoproj.io]";
pub const PRUNES: &str = "syncPolicy: {automated: {prune: true}}";

const DESTINATION: &str = "project: default, destination: {server: 'https://kubernetes.default.svc', namespace: <namespace>}";

/// A scenario in which the Application `root` deploys the folder `root`.
pub fn scenario(name: &str, files: impl Into<Files>) -> Scenario {
    let root = application("root", "", &of_folder("root", ""));
    Scenario::new(&format!("argo-{name}"), [(BOOTSTRAP, root)]).with(files)
}

/// The fields of an Application that syncs and prunes a folder, with these options for its source.
pub fn of_folder(path: &str, options: &str) -> String {
    format!("{}, {PRUNES}", source(path, options))
}

pub fn source(path: &str, options: &str) -> String {
    format!("source: {{{HERE}, path: '{path}', {options}}}")
}

pub fn application(name: &str, metadata: &str, spec: &str) -> String {
    format!(
        "{{apiVersion: argoproj.io/v1alpha1, kind: Application, \
         metadata: {{name: <namespace>.{name}, namespace: argocd, {metadata}}}, spec: {{{DESTINATION}, {spec}}}}}"
    )
}

/// A set with these fields, whose template has this `name` and `spec`.
pub fn application_set(fields: &str, name: &str, spec: &str) -> String {
    format!(
        "{{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {{name: <namespace>.set, namespace: argocd}}, \
         spec: {{{fields}, template: {{metadata: {{name: '<namespace>.{name}'}}, spec: {{{DESTINATION}, {spec}}}}}}}}}"
    )
}

/// A Git generator of this repository.
pub fn git(fields: &str) -> String {
    format!("{{git: {{repoURL: '<url>', revision: main, {fields}}}}}")
}
