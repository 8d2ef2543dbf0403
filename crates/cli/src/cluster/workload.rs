//! The workload clusters, reached with the kubeconfigs that the management cluster keeps in Secrets.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use fleetwarden_diagnose::drain::fleet::{ClusterDrains, WorkloadCluster};
use fleetwarden_diagnose::drain::{Drain, Question};
use fleetwarden_diagnose::{ObjectSource, Query, Unread};
use fleetwarden_rules::Timestamp;
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::SECRET;
use indicatif::ProgressBar;
use kube::config::Kubeconfig;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use serde_json::Value;

use super::{Cluster, kubeconfig};
use crate::progress;

/// How many clusters are asked at once. The pods of each are in memory meanwhile.
const MAX_CONCURRENT_CLUSTERS: usize = 8;

/// The result of getting a cluster's kubeconfig Secret.
type FetchedSecret = Result<Vec<Value>, Unread>;

impl Cluster {
    /// Asks each of this management cluster's `clusters` that is not deleting, several at a time.
    pub fn ask_each(
        &self,
        clusters: &[WorkloadCluster],
        question: &Question<'_>,
    ) -> anyhow::Result<Vec<ClusterDrains>> {
        let (deleting, live): (Vec<_>, Vec<_>) =
            clusters.iter().partition(|cluster| cluster.is_deleting);
        let queries = Vec::from_iter(live.iter().map(|cluster| secret_query(cluster)));
        let secrets = self.list_each(&queries);
        let (timeout, status_line, total) = (self.timeout, &self.progress, live.len());
        let show = |done: usize| {
            let message = format!("asking the workload clusters: {done} of {total} done");
            progress::set_message(status_line, message);
        };
        let done = AtomicUsize::new(0);
        show(0);
        let pool = ThreadPoolBuilder::new().num_threads(MAX_CONCURRENT_CLUSTERS);
        let mut answers: Vec<_> = pool.build().context("cannot start")?.install(|| {
            // Each cluster is a job of its own, so that none waits behind one that is down.
            let jobs = live.into_par_iter().zip(secrets).with_max_len(1);
            jobs.map(|(cluster, secret)| {
                let answer = ask(cluster, secret, timeout, question);
                show(done.fetch_add(1, Ordering::Relaxed) + 1);
                answer
            })
            .collect()
        });
        answers.extend(deleting.into_iter().map(WorkloadCluster::deleting));
        answers.sort_by(|left, right| left.cluster.cmp(&right.cluster));
        Ok(answers)
    }
}

/// The drains of a management cluster's deleting Machines. Each workload cluster is read at most
/// once.
pub struct RunningDrains<'a> {
    management: &'a Cluster,
    now: Timestamp,
    drains: RefCell<HashMap<ObjectId, Result<ClusterDrains, Unread>>>,
}

impl<'a> RunningDrains<'a> {
    pub fn new(management: &'a Cluster, now: Timestamp) -> Self {
        Self {
            management,
            now,
            drains: RefCell::default(),
        }
    }

    pub fn of(&self, cluster: &ObjectId, node: &str) -> Result<Option<Drain>, Unread> {
        let mut all = self.drains.borrow_mut();
        let drains = (all.entry(cluster.clone())).or_insert_with(|| self.read(cluster));
        Ok(drains.as_ref().map_err(Clone::clone)?.drain(node)?.cloned())
    }

    fn read(&self, id: &ObjectId) -> Result<ClusterDrains, Unread> {
        let management = self.management;
        let cluster = WorkloadCluster::with_deleting_machines(management, id)?;
        let secret = management.list(secret_query(&cluster));
        progress::set_message(&management.progress, format!("asking {}", cluster.id));
        let question = Question::at(self.now);
        Ok(ask(&cluster, secret, management.timeout, &question))
    }
}

fn secret_query(cluster: &WorkloadCluster) -> Query {
    let within = Query::all(&SECRET).within(Some(&cluster.id.namespace));
    within.named(&cluster.secret.name)
}

fn ask(
    cluster: &WorkloadCluster,
    secret: FetchedSecret,
    timeout: Duration,
    question: &Question<'_>,
) -> ClusterDrains {
    let connect = || {
        let secret = secret.map_err(|unread| anyhow!(unread.reason))?.pop();
        let config = config_in(&secret.context("it does not exist")?, cluster.secret.key)?;
        Cluster::new(config, timeout, &ProgressBar::hidden())
    };
    match connect() {
        Ok(mut connection) => {
            connection.log_name = cluster.id.to_string();
            cluster.ask(&connection, question)
        }
        Err(error) => cluster.unreached(format!(
            "Secret {}/{}: {error:#}",
            cluster.id.namespace, cluster.secret.name
        )),
    }
}

/// Reads the kubeconfig in a Secret. No error message repeats anything from the Secret.
fn config_in(secret: &Value, key: &str) -> anyhow::Result<kube::Config> {
    let bytes = secret["data"][key]
        .as_str()
        .and_then(|encoded| BASE64_STANDARD.decode(encoded).ok());
    let text = bytes
        .and_then(|bytes| String::from_utf8(bytes).ok())
        .with_context(|| format!("its key `{key}` holds no kubeconfig"))?;
    let config =
        Kubeconfig::from_yaml(&text).map_err(|error| anyhow!(kubeconfig::describe(&error)))?;
    refuse_local(&config)?;
    kubeconfig::current(config)
        .map_err(|_| anyhow!("its kubeconfig has no current context that can be used"))
}

/// Whoever can write the Secret must not get to run a program here, or to be sent a local file.
fn refuse_local(config: &Kubeconfig) -> anyhow::Result<()> {
    let users = || {
        config
            .auth_infos
            .iter()
            .filter_map(|user| user.auth_info.as_ref())
    };
    if users().any(|user| user.exec.is_some() || user.auth_provider.is_some()) {
        bail!("its kubeconfig has an exec plugin or an auth provider, which is never run");
    }
    let authorities = config
        .clusters
        .iter()
        .filter_map(|named| Some(&named.cluster.as_ref()?.certificate_authority));
    let mut files = users()
        .flat_map(|user| [&user.token_file, &user.client_certificate, &user.client_key])
        .chain(authorities);
    if files.any(Option::is_some) {
        bail!("its kubeconfig names a local file, which is never read");
    }
    Ok(())
}
