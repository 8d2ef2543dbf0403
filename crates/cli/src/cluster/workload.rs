//! The workload clusters, reached with the kubeconfigs that Cluster API keeps in Secrets.

use std::cell::RefCell;
use std::collections::HashMap;

use anyhow::{Context, anyhow, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use fleetwarden_diagnose::drain::{self, Drain};
use fleetwarden_diagnose::{Answer, ObjectSource, Query, Unread};
use fleetwarden_rules::Timestamp;
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::SECRET;
use kube::config::Kubeconfig;
use serde_json::Value;

use super::{Cluster, kubeconfig};

/// The workload clusters of a management cluster. Each is read at most once.
pub struct WorkloadClusters<'a> {
    management: &'a Cluster,
    now: Timestamp,
    drains: RefCell<HashMap<ObjectId, Result<Vec<Drain>, String>>>,
}

impl<'a> WorkloadClusters<'a> {
    pub fn new(management: &'a Cluster, now: Timestamp) -> Self {
        Self {
            management,
            now,
            drains: RefCell::default(),
        }
    }

    pub fn drain(&self, cluster: &ObjectId, node: &str) -> Result<Drain, Unread> {
        let unread = |reason: &str| Unread::new(format!("the nodes of {cluster}"), reason);
        let mut all = self.drains.borrow_mut();
        let drains = all
            .entry(cluster.clone())
            .or_insert_with(|| self.read(cluster).map_err(|error| format!("{error:#}")));
        let found = drains
            .as_ref()
            .map_err(|cause| unread(cause))?
            .iter()
            .find(|drain| drain.name == node);
        found
            .cloned()
            .ok_or_else(|| unread(&format!("there is none named {node}")))
    }

    fn read(&self, cluster: &ObjectId) -> anyhow::Result<Vec<Drain>> {
        let ObjectId {
            namespace, name, ..
        } = cluster;
        let name = format!("{name}-kubeconfig");
        let secret: Option<Value> = self
            .management
            .list(Query::all(&SECRET).within(Some(namespace)).named(&name))?
            .pop();
        let config = secret
            .context("it does not exist")
            .and_then(|secret| config_in(&secret));
        let config = config.with_context(|| format!("Secret {namespace}/{name}"))?;
        let mut workload =
            Cluster::new(config, self.management.timeout, &self.management.progress)?;
        workload.log_name = cluster.to_string();
        let answer = drain::answer(&workload, &drain::Question::at(self.now))?;
        if let Some(unread) = answer.coverage().unread().next() {
            bail!(unread.clone());
        }
        Ok(answer.nodes)
    }
}

/// Reads the kubeconfig in a Secret. No error message repeats anything from the Secret.
fn config_in(secret: &Value) -> anyhow::Result<kube::Config> {
    let bytes = secret["data"]["value"]
        .as_str()
        .and_then(|encoded| BASE64_STANDARD.decode(encoded).ok());
    let text = bytes
        .and_then(|bytes| String::from_utf8(bytes).ok())
        .context("its key `value` holds no kubeconfig")?;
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
