//! `hypershift install`, by an installer that has only the rights that `check --installer` asks for.
//!
//! openshift/hypershift#9526 gives the operator a PodDisruptionBudget, which broke each installer
//! that may not write one. The checkout is from before that change, so the test adds the budget.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fleetwarden_manifests::from_yaml;
use serde_json::{Value, json};

use super::programs::shell;
use super::release::Release;
use crate::installer::authorizer;
use crate::kubewarden::crds;
use crate::rig::{ControlPlane, items, text, until};

/// The installer's name in the tally.
pub const INSTALLER: &str = "default:installer";

const RBAC: &str = "rbac.authorization.k8s.io";

/// The ServiceAccount that installs, and the rules of its ClusterRole.
struct Installer<'a> {
    plane: &'a ControlPlane,
    kubeconfig: PathBuf,
    rules: Vec<Value>,
}

/// Installs HyperShift, and then the operator's budget.
pub fn run(plane: &ControlPlane, release: &Release) -> Result<()> {
    for kind in ["PodMonitor", "PrometheusRule", "ServiceMonitor"] {
        let api_version = "monitoring.coreos.com/v1";
        (plane.api).create(&crds::definition((api_version, kind), "Namespaced"))?;
        until(kind, || plane.api.list(api_version, kind))?;
    }
    // With a block of addresses given, the operator does not look for the Endpoints of the API
    // server, which this cluster lacks. OpenStack is a technology preview.
    let options = format!(
        "--hypershift-image={} --limit-crd-install=OpenStack --tech-preview-no-upgrade \
         --hcp-egress-block-cidrs=127.0.0.1/32",
        release.image
    );
    let mut installer = Installer::create(plane)?;
    let hypershift = |installer: &Installer<'_>, subcommand: &str| {
        let line = format!("hypershift {subcommand} {options}");
        shell(plane, &installer.kubeconfig, &line)
    };
    let manifests = hypershift(&installer, "install render")?.succeeds()?;
    hypershift(&installer, "install")?.fails_with("is forbidden")?;
    installer.grant_missing_rules(&manifests)?;
    hypershift(&installer, "install")?.succeeds()?;
    let found = findings(plane, &manifests)?;
    ensure!(found == ["Deployment/operator missing-budget"], "{found:?}");

    let budget = json!({
        "apiVersion": "policy/v1", "kind": "PodDisruptionBudget",
        "metadata": {"name": "operator", "namespace": "hypershift"},
        "spec": {
            "minAvailable": 1, "unhealthyPodEvictionPolicy": "AlwaysAllow",
            "selector": {"matchLabels": {"name": "operator"}},
        },
    });
    let manifests = format!("{manifests}\n---\n{budget}");
    let found = findings(plane, &manifests)?;
    ensure!(found.is_empty(), "{found:?}");
    let apply = format!(
        "echo '{budget}' | kubectl apply --server-side --field-manager=hypershift --filename -"
    );
    shell(plane, &installer.kubeconfig, &apply)?.fails_with("cannot patch resource")?;
    let granted = installer.grant_missing_rules(&manifests)?;
    let expected = json!([{
        "apiGroups": ["policy"], "resources": ["poddisruptionbudgets"], "verbs": ["create", "patch"],
    }]);
    ensure!(json!(granted) == expected, "{granted:?}");
    shell(plane, &installer.kubeconfig, &apply)?.is_accepted()
}

/// What the policies find in the manifests, each as `Kind/name rule`.
fn findings(plane: &ControlPlane, manifests: &str) -> Result<Vec<String>> {
    let (code, report) = plane.ask("check -", manifests)?;
    ensure!(code < 2, "{report:#}");
    let findings = items(&report["findings"]).iter().map(|finding| {
        let [kind, name, rule] = ["kind", "name", "rule"].map(|key| text(&finding[key]));
        format!("{kind}/{name} {rule}")
    });
    Ok(findings.collect())
}

impl<'a> Installer<'a> {
    /// Creates an installer that may write nothing yet.
    fn create(plane: &'a ControlPlane) -> Result<Self> {
        let create = |words: &str| {
            plane
                .run(&format!("kubectl create {words}"), "")?
                .succeeds()
        };
        create("serviceaccount installer")?;
        create(&format!(
            "clusterrolebinding installer --clusterrole=installer --serviceaccount={INSTALLER}"
        ))?;
        let token = plane.token("default", "installer")?;
        // Without these verbs it would need every right of the operator, which writes budgets too.
        let delegates = json!({
            "apiGroups": [RBAC], "resources": ["clusterroles", "roles"], "verbs": ["bind", "escalate"],
        });
        let installer = Self {
            plane,
            kubeconfig: plane.write_kubeconfig("installer", &token)?,
            rules: vec![delegates],
        };
        installer.write_role()?;
        Ok(installer)
    }

    /// Grants the rules that our command prints, and requires that it then prints none.
    fn grant_missing_rules(&mut self, manifests: &str) -> Result<Vec<Value>> {
        let missing = self.missing_rules(manifests)?;
        self.rules.extend_from_slice(&missing);
        self.write_role()?;
        let left = self.missing_rules(manifests)?;
        ensure!(left.is_empty(), "the installer still lacks {left:?}");
        Ok(missing)
    }

    fn missing_rules(&self, manifests: &str) -> Result<Vec<Value>> {
        let Self { plane, .. } = self;
        let dump = "kubectl get clusterroles,clusterrolebindings,roles,rolebindings -A -o json";
        let rbac = plane.folder.join("rbac.json");
        fs::write(&rbac, plane.run(dump, "")?.succeeds()?)?;
        let line = format!(
            "check - --installer system:serviceaccount:{INSTALLER} --rbac {}",
            rbac.display()
        );
        let (code, report) = plane.ask(&line, manifests)?;
        ensure!(code < 2, "{report:#}");
        let mut rules = Vec::new();
        for finding in items(&report["findings"]) {
            if finding["rule"] == "installer-forbidden" {
                for rule in from_yaml::<Vec<Value>>(text(&finding["snippet"]).as_bytes())? {
                    if !rules.contains(&rule) {
                        rules.push(rule);
                    }
                }
            }
        }
        Ok(rules)
    }

    fn write_role(&self) -> Result<()> {
        let role = json!({
            "apiVersion": format!("{RBAC}/v1"), "kind": "ClusterRole",
            "metadata": {"name": "installer"}, "rules": self.rules,
        });
        let apply = "kubectl apply --server-side --filename -";
        self.plane.run(apply, &role.to_string())?.succeeds()?;
        authorizer::settle(&self.plane.api)
    }
}
