//! The command in a pod, where it has a ServiceAccount and no kubeconfig.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::kubewarden::Kubewarden;
use crate::rig::{Ran, program};

/// Puts the folder `$0` where a kubelet would, for this process alone.
const MOUNT: &str = r#"mount -t tmpfs none /var/run && mkdir -p /var/run/secrets/kubernetes.io &&
    ln -s "$0" /var/run/secrets/kubernetes.io/serviceaccount && exec "$@""#;

pub fn a_pod_asks_as_its_service_account(cluster: &mut Kubewarden) -> Result<()> {
    let plane = &cluster.plane;
    plane
        .run("kubectl -n default create serviceaccount in-pod", "")?
        .succeeds()?;
    let volume = tempfile::tempdir()?;
    let file = |name| volume.path().join(name);
    fs::write(file("token"), plane.token("default", "in-pod")?)?;
    fs::write(file("namespace"), "default")?;
    fs::copy(&plane.certificate.file, file("ca.crt"))?;

    let address = plane.api.url.trim_start_matches("https://");
    let (host, port) = address.rsplit_once(':').context("no port")?;
    let mut command = plane.client("unshare");
    command
        .env_remove("KUBECONFIG")
        .env("KUBERNETES_SERVICE_HOST", host)
        .env("KUBERNETES_SERVICE_PORT", port)
        .args(["--mount", "sh", "-c", MOUNT])
        .arg(volume.path())
        .args([&program("debug"), "stuck", "--format", "json"]);
    // The ServiceAccount has no permissions, so the server's refusal names it.
    let (code, answer) = Ran::command(&mut command, "")?.json()?;
    let unread = answer["unread"].to_string();
    ensure!(
        code == 2 && unread.contains("system:serviceaccount:default:in-pod"),
        "{answer:#}"
    );
    Ok(())
}
