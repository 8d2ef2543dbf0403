//! The examples that install our chart from Git, and the emergency procedure of their guide, under
//! the real tools and the real Kubewarden.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use fleetwarden_manifests::Located;
use fleetwarden_tests::root;
use libtest_mimic::Trial;
use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::http::Method;

use super::argo_cd::ArgoCd;
use super::flux::Flux;
use super::git::GitServer;
use super::objects::CLUSTER;
use super::scenario::cluster;
use super::{Tool, annotate};
use crate::kubewarden::{self, Installation, Registry, ReportKind, crds};
use crate::rig::{ControlPlane, Ran, items, text, until};
use crate::{trial_with, upstream};

const GUIDE: &str = "docs/guides/gitops.md";

/// The address that the examples give for a copy of this repository.
const EXAMPLE_URL: &str = "https://git.example/platform/fleetwarden.git";

/// A ConfigMap's name that the test's own rule denies.
const LONG_NAME: &str = "a-name-that-is-longer-than-the-rule-of-this-test-allows";

/// What differs between the two examples.
trait Example: Tool {
    const FILE: &str;
    /// Where the chart's values are in the example's last object, which deploys the chart.
    const VALUES: &str;

    fn is_healthy(deployer: &Value) -> bool;

    /// The values that the tool cannot take from Kubewarden's default PolicyServer.
    fn server_values(registry: &Registry) -> Value;
}

impl Example for Flux {
    const FILE: &str = "examples/install/flux.yaml";
    const VALUES: &str = "/spec/values";

    fn is_healthy(release: &Value) -> bool {
        items(&release["status"]["conditions"])
            .iter()
            .any(|condition| {
                condition["type"] == "Ready"
                    && condition["status"] == "True"
                    && condition["observedGeneration"] == release["metadata"]["generation"]
            })
    }

    fn server_values(_: &Registry) -> Value {
        json!({})
    }
}

impl Example for ArgoCd {
    const FILE: &str = "examples/install/argo-cd.yaml";
    const VALUES: &str = "/spec/source/helm/valuesObject";

    fn is_healthy(application: &Value) -> bool {
        let status = &application["status"];
        status["health"]["status"] == "Healthy" && status["sync"]["status"] == "Synced"
    }

    fn server_values(registry: &Registry) -> Value {
        json!({"policyServer": {"spec": {"insecureSources": [registry.address]}}})
    }
}

pub fn trials() -> [Trial; 2] {
    fn trial<T: Example + 'static>(name: &str) -> Trial {
        trial_with(
            &[T::NEEDS, upstream::FOR_KUBEWARDEN].concat(),
            name,
            follow_the_guide::<T>,
        )
    }
    [
        trial::<Flux>("gitops::the_guide_works_under_flux"),
        trial::<ArgoCd>("gitops::the_guide_works_under_argo_cd"),
    ]
}

/// A person who has a copy of an example, and runs the guide's commands on it.
struct Reader<'a> {
    plane: &'a ControlPlane,
    folder: TempDir,
    example: Vec<Value>,
}

fn follow_the_guide<T: Example>() -> Result<()> {
    let name = T::FILE.rsplit('/').next().unwrap_or_default();
    let plane = &ControlPlane::start(&format!("gitops-{}", name.trim_end_matches(".yaml")))?;
    let registry = Registry::start(&plane.folder)?;
    plane.api.create(&crds::definition(CLUSTER, "Namespaced"))?;
    let mut kubewarden = Installation::new(plane, &registry, ReportKind::OpenReports)?;
    let (git, _tool) = (GitServer::start(plane)?, T::start(plane)?);

    let mut reader = Reader::new(plane, T::FILE, &publish_chart(&git)?)?;
    let rule = json!({"id": "short", "kinds": ["ConfigMap"], "maxLength": LONG_NAME.len() - 1});
    reader.edit_values::<T>(&T::server_values(&registry))?;
    reader.edit_values::<T>(&json!({
        "registry": registry.path(), "rollout": "enforce", "policies": {"name-pattern": {"rules": [rule]}},
    }))?;
    let install = guide_block(T::FILE)?;
    let (apply, wait) = install.split_once('\n').context("the block is one line")?;
    reader.run(apply)?;

    // The server runs, but its pods are not ready yet, so no policy is active.
    let template = kubewarden.start_policy_server(plane, &reader.wait_for_policies::<T>()?)?;
    until("the health check", || {
        ensure!(
            !T::is_healthy(&reader.deployer()?),
            "it is healthy too early"
        );
        Ok(())
    })?;
    Installation::activate(plane, &template)?;
    reader.run(wait)?;

    let protected = cluster("prod").replace("<namespace>", "default");
    plane
        .run("kubectl create --filename -", &protected)?
        .succeeds()?;
    let write = || {
        plane.run(
            &format!("kubectl create configmap {LONG_NAME} --dry-run=server"),
            "",
        )
    };
    let deletion = || plane.run("kubectl delete cluster prod --dry-run=server", "");
    let doctor = || plane.ask("doctor", "");
    write()?.is_denied_by("short")?;
    deletion()?.is_denied_by("protected")?;
    let (code, answer) = doctor()?;
    ensure!(code == 0, "{answer:#}");

    reader.run(&guide_block("off='")?)?;
    until("the policies to be off", || write()?.is_accepted())?;
    deletion()?.is_denied_by("protected")?;
    reader.run(&guide_block(r#""matchResources": {"#)?)?;
    until("the guard to be off", || deletion()?.is_accepted())?;

    reader.drift_is_corrected()?;
    reader.upgrade::<T>(apply)?;
    write()?.is_accepted()?;
    deletion()?.is_accepted()?;
    let (code, answer) = doctor()?;
    ensure!(code == 1, "{answer:#}");

    reader.run(&guide_block(r#""objectSelector": null"#)?)?;
    until("the policies to be on", || write()?.is_denied_by("short"))?;
    until("the guard to be on", || {
        deletion()?.fails_with("ValidatingAdmissionPolicy")
    })
}

/// Commits the chart under the tag of its version, and gives the repository's address.
fn publish_chart(git: &GitServer) -> Result<String> {
    let repository = git.create("fleetwarden")?;
    let mut copy = Command::new("cp");
    copy.arg("-R")
        .arg(root().join("chart"))
        .arg(&repository.folder);
    Ran::command(&mut copy, "")?.succeeds()?;
    repository.commit()?;
    repository.git(concat!("tag v", env!("CARGO_PKG_VERSION")))?;
    Ok(repository.url)
}

/// The guide's first block of commands that has these words.
fn guide_block(words: &str) -> Result<String> {
    let page = fs::read_to_string(root().join(GUIDE))?;
    let mut blocks = page
        .split("```sh\n")
        .skip(1)
        .filter_map(|rest| rest.split("```").next());
    let block = blocks.find(|block| block.contains(words));
    Ok(block
        .with_context(|| format!("{GUIDE} has no block with {words}"))?
        .to_owned())
}

impl<'a> Reader<'a> {
    fn new(plane: &'a ControlPlane, file: &str, url: &str) -> Result<Self> {
        let example = fs::read_to_string(root().join(file))?.replace(EXAMPLE_URL, url);
        let objects = Located::read(file, example.as_bytes()).0.into_iter();
        let folder = TempDir::new()?;
        fs::create_dir_all(folder.path().join("examples/install"))?;
        Ok(Self {
            plane,
            folder,
            example: objects.map(|object| object.value).collect(),
        })
    }

    fn edit_values<T: Example>(&mut self, patch: &Value) -> Result<()> {
        let values = self
            .example
            .last_mut()
            .and_then(|deployer| deployer.pointer_mut(T::VALUES));
        json_patch::merge(values.context("the example has no values")?, patch);
        let list = json!({"apiVersion": "v1", "kind": "List", "items": self.example});
        Ok(fs::write(
            self.folder.path().join(T::FILE),
            list.to_string(),
        )?)
    }

    /// Runs commands, and again if they time out, as the guide says.
    fn run(&self, commands: &str) -> Result<()> {
        let mut shell = self.plane.client("sh");
        shell.args(["-ec", commands]).current_dir(&self.folder);
        let ran = until("the commands", || {
            let ran = Ran::command(&mut shell, "")?;
            ensure!(!ran.mentions("Timeout"), "{commands} timed out");
            Ok(ran)
        });
        ran?.succeeds().map(drop)
    }

    /// The HelmRelease or the Application, as the cluster has it.
    fn deployer(&self) -> Result<Value> {
        let deployer = self.example.last().context("the example is empty")?;
        self.plane.api.get(&self.plane.api.path_of(deployer)?)
    }

    /// Gives the policies, once the tool has made as many as the chart has.
    fn wait_for_policies<T: Example>(&self) -> Result<Vec<Value>> {
        let values = self.deployer()?.pointer(T::VALUES).map(Value::to_string);
        let template = "helm template fleetwarden chart --values -";
        let rendered = self
            .plane
            .run(template, &values.unwrap_or_default())?
            .succeeds()?;
        let count = rendered.matches("\nkind: ClusterAdmissionPolicy\n").count();
        until("the policies", || {
            let policies = kubewarden::policies(self.plane)?;
            ensure!(policies.len() == count, "{}", self.deployer()?["status"]);
            Ok(policies)
        })
    }

    /// Changes a label that the chart sets, on each object that the procedure has patched, and waits
    /// for the tool to change it back.
    fn drift_is_corrected(&self) -> Result<()> {
        const LABEL: &str = "app.kubernetes.io/component";
        let api = &self.plane.api;
        let bindings = api.list(
            "admissionregistration.k8s.io/v1",
            "ValidatingAdmissionPolicyBinding",
        )?;
        let objects = [kubewarden::policies(self.plane)?, bindings].concat();
        let drift = json!({"metadata": {"labels": {LABEL: "drifted"}}});
        for object in &objects {
            let path = api.path_of(object)?;
            until("the patch", || api.call(Method::PATCH, &path, Some(&drift)))?;
        }
        // Flux would wait for its interval. Argo CD needs no asking.
        annotate(
            api,
            &self.deployer()?,
            "reconcile.fluxcd.io/requestedAt",
            "now",
        )?;
        until("the drift to be corrected", || {
            for object in &objects {
                if api.get(&api.path_of(object)?)?["metadata"]["labels"][LABEL] == "drifted" {
                    bail!("{} has drifted", object["metadata"]["name"]);
                }
            }
            Ok(())
        })
    }

    /// Changes the policies through the values, and waits until Kubewarden has rewritten a webhook.
    fn upgrade<T: Example>(&mut self, apply: &str) -> Result<()> {
        const LABEL: &str = "example.com/upgraded";
        self.edit_values::<T>(
            &json!({"namespaceExpressions": [{"key": LABEL, "operator": "DoesNotExist"}]}),
        )?;
        self.run(apply)?;
        until("the upgrade", || {
            let webhooks = (self.plane.api).list(
                "admissionregistration.k8s.io/v1",
                "ValidatingWebhookConfiguration",
            )?;
            let is_upgraded = |webhook: &Value| {
                text(&webhook["metadata"]["name"]).contains("name-pattern")
                    && webhook.to_string().contains(LABEL)
            };
            let deployer = self.deployer()?;
            ensure!(
                webhooks.iter().any(is_upgraded) && T::is_healthy(&deployer),
                "{}",
                deployer["status"]
            );
            Ok(())
        })
    }
}
