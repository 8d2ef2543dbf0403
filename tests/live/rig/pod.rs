//! A stand-in for the kubelet, which runs a pod's container as a process, with its arguments,
//! environment, volumes and ServiceAccount.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use ureq::http::Method;

use super::{ControlPlane, items, require_loopback_only, text};

pub struct Pod {
    /// The folder that stands for the container's `/`.
    pub root: PathBuf,
    pub command: Command,
}

impl Pod {
    /// Prepares `program`, from PATH, to stand for the first container of a pod template.
    pub fn new(
        plane: &ControlPlane,
        namespace: &str,
        template: &Value,
        program: &str,
    ) -> Result<Self> {
        require_loopback_only(program)?;
        let (spec, container) = (&template["spec"], &template["spec"]["containers"][0]);
        let root = tempfile::Builder::new()
            .prefix(&format!("{program}-"))
            .tempdir_in(&plane.folder)?
            .keep();
        let inside = |path: &str| root.join(path.trim_start_matches('/'));

        let mounts = items(&container["volumeMounts"]);
        for mount in mounts {
            let mut volumes = items(&spec["volumes"]).iter();
            let volume = volumes.find(|volume| volume["name"] == mount["name"]);
            let volume = volume.with_context(|| format!("no volume for {mount}"))?;
            fill(&inside(text(&mount["mountPath"])), volume, plane, namespace)?;
        }
        let relocate = |word: &Value| {
            let word = with_namespace(text(word), container, namespace);
            let word = Path::new(&word);
            let mut folders = mounts.iter().map(|mount| text(&mount["mountPath"]));
            if folders.any(|folder| word.starts_with(folder)) {
                inside(&word.to_string_lossy())
            } else {
                word.to_owned()
            }
        };

        let account = text(&spec["serviceAccountName"]);
        let token = plane.token(namespace, account)?;
        let mut command = Command::new(program);
        command
            .current_dir(&root)
            .args(items(&container["command"]).iter().skip(1).map(relocate))
            .args(items(&container["args"]).iter().map(relocate))
            .env_clear()
            .envs(env::var_os("PATH").map(|path| ("PATH", path)))
            .env("HOME", &root)
            .env("TMPDIR", inside("/tmp"))
            .env("KUBECONFIG", plane.write_kubeconfig(account, &token)?);
        for variable in items(&container["env"]) {
            let name = text(&variable["name"]);
            if variable["valueFrom"].is_null() {
                command.env(name, relocate(&variable["value"]));
            } else if variable["valueFrom"]["fieldRef"]["fieldPath"] == "status.podIP" {
                command.env(name, "127.0.0.1");
            }
        }
        Ok(Self { root, command })
    }

    /// Marks the template's pods as ready, as a kubelet would once their process runs.
    pub fn mark_ready(plane: &ControlPlane, namespace: &str, template: &Value) -> Result<()> {
        let pods = plane.api.collection("v1", "Pod", namespace)?;
        let ready = json!([{"type": "Ready", "status": "True"}]);
        let patch = json!({"status": {"phase": "Running", "conditions": ready}});
        let labels = &template["metadata"]["labels"];
        for pod in plane.api.select(&pods, &json!({"matchLabels": labels}))? {
            let path = format!("{pods}/{pod}/status");
            plane.api.call(Method::PATCH, &path, Some(&patch))?;
        }
        Ok(())
    }
}

/// Replaces each `$(NAME)` whose variable the container takes from the pod's namespace.
fn with_namespace(word: &str, container: &Value, namespace: &str) -> String {
    items(&container["env"])
        .iter()
        .filter(|variable| variable["valueFrom"]["fieldRef"]["fieldPath"] == "metadata.namespace")
        .fold(word.to_owned(), |word, variable| {
            word.replace(&format!("$({})", text(&variable["name"])), namespace)
        })
}

/// Writes the files of a Secret or a ConfigMap. Any other volume is an empty folder.
fn fill(folder: &Path, volume: &Value, plane: &ControlPlane, namespace: &str) -> Result<()> {
    fs::create_dir_all(folder)?;
    let (secret, config_map) = (&volume["secret"], &volume["configMap"]);
    let (source, resource, name) = if secret.is_object() {
        (secret, "secrets", text(&secret["secretName"]))
    } else if config_map.is_object() {
        (config_map, "configmaps", text(&config_map["name"]))
    } else {
        return Ok(());
    };
    let path = format!("/api/v1/namespaces/{namespace}/{resource}/{name}");
    if source["optional"] == true && plane.api.send(Method::GET, &path, None)?.code == 404 {
        return Ok(());
    }
    let Value::Object(data) = plane.api.get(&path)?["data"].take() else {
        bail!("{path} has no data");
    };
    let chosen = items(&source["items"]);
    for (key, value) in &data {
        let file = match chosen.iter().find(|item| item["key"] == *key) {
            Some(item) => text(&item["path"]),
            None if chosen.is_empty() => key,
            None => continue,
        };
        let content = if secret.is_object() {
            BASE64_STANDARD.decode(text(value))?
        } else {
            text(value).into()
        };
        fs::write(folder.join(file), content)?;
    }
    Ok(())
}
