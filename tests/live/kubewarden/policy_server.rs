//! Kubewarden's own policy-server, for those who have it on PATH.

use std::fs;
use std::net::{SocketAddr, TcpStream};
use std::process::Command;

use anyhow::Result;
use serde_json::{Value, json};

use crate::rig::{ControlPlane, Server, free_address, items, require_loopback_only, text};
use crate::upstream::POLICY_SERVER;

/// Serves `policies` as the PolicyServer with this `spec` would. It may pull from `registries`, and
/// looks things up with `token`.
pub fn start(
    policies: &serde_json::Map<String, Value>,
    spec: &Value,
    registries: &[SocketAddr],
    token: &str,
    plane: &ControlPlane,
) -> Result<(Server, SocketAddr)> {
    require_loopback_only(POLICY_SERVER)?;
    let folder = &plane.folder;
    fs::write(folder.join("policies.yml"), json!(policies).to_string())?;
    fs::write(
        folder.join("sources.yml"),
        json!({"insecure_sources": registries}).to_string(),
    )?;
    let (address, readiness) = (free_address()?, free_address()?);
    let variables = items(&spec["env"]).iter();
    let mut command = Command::new(POLICY_SERVER);
    command
        .current_dir(folder)
        .envs(variables.map(|variable| (text(&variable["name"]), text(&variable["value"]))))
        .env("KUBECONFIG", plane.write_kubeconfig(POLICY_SERVER, token)?)
        .env("DOCKER_CONFIG", folder)
        .args([
            &format!("--addr={}", address.ip()),
            &format!("--port={}", address.port()),
            &format!("--readiness-probe-port={}", readiness.port()),
            &format!("--cert-file={}", plane.certificate.file.display()),
            &format!("--key-file={}", plane.certificate.key_file.display()),
            "--policies=policies.yml",
            "--sources-path=sources.yml",
            // policy-server cannot create a folder from a relative path.
            &format!(
                "--policies-download-dir={}",
                folder.join("pulled").display()
            ),
            "--sigstore-cache-dir=sigstore",
        ]);
    let mut server = Server::start(&mut command, folder)?;
    server.wait_until(|| Ok(TcpStream::connect(address)?))?;
    Ok((server, address))
}
