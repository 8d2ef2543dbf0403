//! `can-drain`, `stuck`, `doctor`, `report` and `check --cluster`, against a real API server.

pub mod doctor;
pub mod drain;
pub mod in_cluster;
mod kubelet;
pub mod on_call;
pub mod placement;
pub mod rollout;
mod scenario;
pub mod stuck;
pub mod workload;

use std::process::Stdio;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::admission::objects::object;
use crate::rig::{ControlPlane, in_parallel, program};

const PODS: usize = 10_000;
const NODES: usize = 100;

/// Times one run each of the release build's `can-drain` and of kubectl.
pub fn bench() -> Result<()> {
    let plane = ControlPlane::start("bench-drain")?;
    in_parallel(&Vec::from_iter(0..PODS), |at| {
        let spec = json!({"nodeName": format!("node-{}", at % NODES), "containers": [{"name": "main", "image": "registry.example/app:1"}]});
        plane
            .api
            .post(
                "/api/v1/namespaces/default/pods",
                &object("v1", "Pod", &format!("pod-{at}"), spec),
            )
            .map(drop)
    })?;
    let time = |program: &str, args: &str, code| {
        let start = Instant::now();
        let status = plane
            .client(program)
            .args(args.split(' '))
            .stdout(Stdio::null())
            .status()?;
        ensure!(status.code() == Some(code), "{program} ended with {status}");
        println!("{args}: {:.2?}", start.elapsed());
        Ok(start.elapsed())
    };
    let kubectl = time("kubectl", "get pods -A -o json", 0)?;
    ensure!(
        time(&program("release"), "can-drain", 1)? <= kubectl,
        "kubectl is faster"
    );
    Ok(())
}
