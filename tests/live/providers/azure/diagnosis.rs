//! What `stuck` must say of a pool's machines.

use anyhow::{Result, ensure};

use super::cluster::Cluster;
use super::objects::Pool;
use crate::rig::{items, text, until};

/// How often the answer must hold. A failing machine flips between two states, and `stuck` may read
/// either.
const READINGS: usize = 5;

/// The cause of each AzureMachine: its reason, and words of its message and of its `next:`.
#[derive(Debug)]
pub struct Diagnosis {
    pub reason: &'static str,
    pub says: &'static [&'static str],
    pub next: &'static str,
}

impl Diagnosis {
    /// Waits until `stuck`, with these options, gives this answer, and requires that it stays.
    pub fn holds(&self, cluster: Cluster<'_>, pool: Pool, options: &str) -> Result<()> {
        let read = || self.is_given(cluster, pool, options);
        until(&format!("stuck to say {self:?}"), read)?;
        (0..READINGS).try_for_each(|_| read())
    }

    fn is_given(&self, cluster: Cluster<'_>, pool: Pool, options: &str) -> Result<()> {
        let (code, answer) = cluster.plane.ask(&format!("stuck {options}"), "")?;
        let causes = items(&answer["stuck"][0]["causes"]);
        ensure!(
            code == 1 && items(&answer["stuck"]).len() == 1 && causes.len() == pool.replicas,
            "{answer:#}"
        );
        for cause in causes {
            let (message, fix) = (text(&cause["message"]), text(&cause["fix"]));
            ensure!(
                cause["kind"] == "AzureMachine"
                    && text(&cause["name"]).starts_with(pool.name)
                    && cause["reason"] == self.reason
                    && self.says.iter().all(|words| message.contains(words))
                    && fix.contains(self.next),
                "stuck should say {self:?}: {cause:#}"
            );
        }
        Ok(())
    }
}
