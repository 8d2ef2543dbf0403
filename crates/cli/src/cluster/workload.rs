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

/// Reads each workload cluster once.
pub struct Workloads<'a> {
    management: &'a Cluster,
    now: Timestamp,
    drains: RefCell<HashMap<ObjectId, Result<Vec<Drain>, String>>>,
}

impl<'a> Workloads<'a> {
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
            .or_insert_with(|| self.read(cluster).map_err(|it| format!("{it:#}")));
        let found = drains
            .as_ref()
            .map_err(|it| unread(it))?
            .iter()
            .find(|it| it.name == node);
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
            .and_then(|it| config_in(&it));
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

/// No message repeats anything of the Secret.
fn config_in(secret: &Value) -> anyhow::Result<kube::Config> {
    let bytes = secret["data"]["value"]
        .as_str()
        .and_then(|it| BASE64_STANDARD.decode(it).ok());
    let text = bytes
        .and_then(|it| String::from_utf8(it).ok())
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
            .filter_map(|it| it.auth_info.as_ref())
    };
    if users().any(|it| it.exec.is_some() || it.auth_provider.is_some()) {
        bail!("its kubeconfig has an exec plugin or an auth provider, which is never run");
    }
    let authorities = config
        .clusters
        .iter()
        .filter_map(|it| Some(&it.cluster.as_ref()?.certificate_authority));
    let mut files = users()
        .flat_map(|it| [&it.token_file, &it.client_certificate, &it.client_key])
        .chain(authorities);
    if files.any(Option::is_some) {
        bail!("its kubeconfig names a local file, which is never read");
    }
    Ok(())
}
