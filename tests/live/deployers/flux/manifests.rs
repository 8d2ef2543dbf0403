//! The Flux objects that the scenarios are written with.

use crate::deployers::BOOTSTRAP;
use crate::deployers::scenario::{Files, Scenario, documents};

const SOURCE: &str = "sourceRef: {kind: GitRepository, name: fleet}";

/// When an object changes hands, its old deployer's pruning races the new one's first apply. This
/// field holds the new deployer back, so that the old one wins.
pub const HELD_BACK: &str = "dependsOn: [{name: never}]";

/// A scenario in which the Kustomization `root` deploys the folder `root`.
pub fn scenario(name: &str, files: impl Into<Files>) -> Scenario {
    Scenario::new(&format!("flux-{name}"), [bootstrap("")]).with(files)
}

/// The file with the Kustomization `root`, and with its source, which gets these further fields.
pub fn bootstrap(source_spec: &str) -> (&'static str, String) {
    let source = format!(
        "{{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {{name: fleet, namespace: <namespace>}}, \
         spec: {{interval: 1h, url: '<url>', ref: {{branch: main}}, {source_spec}}}}}"
    );
    (
        BOOTSTRAP,
        documents(&[source, kustomization("root", "path: ./root, prune: true")]),
    )
}

pub fn kustomization(name: &str, spec: &str) -> String {
    format!(
        "{{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {{name: {name}, namespace: <namespace>}}, \
         spec: {{interval: 1h, retryInterval: 3s, {SOURCE}, {spec}}}}}"
    )
}

/// A release of the folder `chart`, which is built again for each commit.
pub fn release(name: &str, spec: &str) -> String {
    release_of(name, "chart: ./chart", spec)
}

pub fn release_of(name: &str, chart_spec: &str, spec: &str) -> String {
    format!(
        "{{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {{name: {name}, namespace: <namespace>}}, \
         spec: {{interval: 1h, chart: {{spec: {{reconcileStrategy: Revision, {SOURCE}, {chart_spec}}}}}, \
         install: {{createNamespace: true, disableWait: true}}, upgrade: {{disableWait: true}}, {spec}}}}}"
    )
}
