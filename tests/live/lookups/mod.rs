//! What the policies' look-ups cost their host.

pub mod first_deletion;
pub mod footprint;
mod judge;

use std::num::NonZero;
use std::thread;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::admission::objects::{Namespace, aks_cluster, deployment};
use crate::installer::authorizer;
use crate::kubewarden::Kubewarden;

/// A list that RBAC forbids never returns. The API server would give up on the webhook, and count
/// the write as unjudged.
pub fn a_missing_grant_fails_at_once(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "ungranted")?;
    cluster.deploy(&json!({"rbac": {"create": false}}))?;
    let fails_at_once = || {
        // policy-server has a worker for each core.
        for number in 0..=thread::available_parallelism().map_or(1, NonZero::get) {
            let name = format!("web-{number}");
            let created = here.apply(cluster, &[deployment(&name, 2)])?;
            created.is_warned_of("lookup-failed")?;
            ensure!(
                created.mentions("poddisruptionbudgets"),
                "no grant is named"
            );
        }
        here.apply(cluster, &[aks_cluster("test.cluster.name")])?
            .is_denied_by("aks-cluster-name")?;
        here.kubectl(cluster, "delete deployments --all")?
            .succeeds()?;
        cluster.judged_every_write()
    };
    fails_at_once()?;

    // A grant in the writer's namespace alone is not enough, since the module checks for one in all.
    let bind = "create rolebinding view --clusterrole view --group system:serviceaccounts";
    here.kubectl(cluster, bind)?.succeeds()?;
    authorizer::settle(&cluster.plane.api)?;
    fails_at_once()
}
