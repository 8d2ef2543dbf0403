//! Kubewarden's own policy-server, for those who have it on PATH.

use std::fs;
use std::net::{SocketAddr, TcpStream};
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::rig::{ControlPlane, Ran, Server, free_address, items, text};

pub const PROGRAM: &str = "policy-server";

/// Serves `policies` as the PolicyServer with this `spec` would. It pulls them from `registry`, and
/// looks things up with `token`.
pub fn start(
    policies: &serde_json::Map<String, Value>,
    spec: &Value,
    registry: SocketAddr,
    token: &str,
    plane: &ControlPlane,
) -> Result<(Server, SocketAddr)> {
    let links = Ran::command(
        Command::new("ip").args(["-brief", "link", "show", "up"]),
        "",
    )?
    .succeeds()?;
    ensure!(
        links.lines().all(|link| link.starts_with("lo ")),
        "{PROGRAM} calls Sigstore as it starts. Run the tests through `make e2e`, which cuts it off."
    );
    let folder = &plane.folder;
    fs::write(folder.join("policies.yml"), json!(policies).to_string())?;
    fs::write(
        folder.join("sources.yml"),
        json!({"insecure_sources": [registry]}).to_string(),
    )?;
    let (address, readiness) = (free_address()?, free_address()?);
    let variables = items(&spec["env"]).iter();
    let mut command = Command::new(PROGRAM);
    command
        .current_dir(folder)
        .envs(variables.map(|it| (text(&it["name"]), text(&it["value"]))))
        .env("KUBECONFIG", plane.write_kubeconfig(PROGRAM, token)?)
        .env("DOCKER_CONFIG", folder)
        .args([
            &format!("--addr={}", address.ip()),
            &format!("--port={}", address.port()),
            &format!("--readiness-probe-port={}", readiness.port()),
            &format!("--cert-file={}", plane.certificate.file.display()),
            &format!("--key-file={}", plane.certificate.key_file.display()),
            "--policies=policies.yml",
            "--sources-path=sources.yml",
            // It cannot make a relative one.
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
