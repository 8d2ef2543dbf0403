//! The first deletion after policy-server starts, which is the one that starts its watches.

use anyhow::{Result, ensure};
use fleetwarden_rules::PolicyName;
use serde_json::json;

use crate::admission::objects::{Namespace, object};
use crate::kubewarden::Kubewarden;
use crate::upstream::{self, Need, POLICY_SERVER};

const STARTS: usize = 400;

pub fn is_never_let_go() -> Result<()> {
    upstream::require(&[Need::Program(POLICY_SERVER)])?;
    let mut cluster = Kubewarden::start()?;
    let here = Namespace::create(&cluster, "first")?;
    let mut protected = object("cluster.x-k8s.io/v1beta1", "Cluster", "prod", json!({}));
    protected["metadata"]["labels"] = json!({"fleetwarden/protect": "true"});
    here.apply(&cluster, &[protected])?.is_accepted()?;
    let others =
        (PolicyName::ALL.iter()).filter(|policy| **policy != PolicyName::DeletionProtection);
    cluster.deploy(&json!({"disabled": Vec::from_iter(others)}))?;

    let mut let_go = 0;
    for start in 1..=STARTS {
        cluster.restart()?;
        let deletion = here.kubectl(&cluster, "delete namespace first --dry-run=server")?;
        if deletion.is_denied_by("holds-protected").is_err() {
            let_go += 1;
            println!("start {start}: the Namespace was let go");
        }
    }
    println!("{let_go} of {STARTS} first deletions were let go");
    ensure!(let_go == 0, "a protected cluster would be lost");
    Ok(())
}
