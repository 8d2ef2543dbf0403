//! Finds the cluster and the credentials as kubectl does.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use kube::Config;
use kube::config::{AuthInfo, Kubeconfig, KubeconfigError};

use super::proxy;

pub fn load(file: Option<&Path>, context: Option<&str>) -> anyhow::Result<Config> {
    let mut files = file
        .map_or_else(default_files, |file| vec![file.to_owned()])
        .into_iter()
        .peekable();
    if files.peek().is_none() {
        let nothing =
            "found no cluster: give --kubeconfig, set KUBECONFIG, or write ~/.kube/config";
        ensure!(context.is_none() && is_in_pod(), nothing);
        return Config::incluster().context("cannot use this pod's ServiceAccount");
    }
    let mut merged = Kubeconfig::default();
    for file in files {
        let next = Kubeconfig::read_from(&file).and_then(|kubeconfig| merged.merge(kubeconfig));
        merged = next.map_err(|error| anyhow!("{}: {}", file.display(), describe(&error)))?;
        // kubectl writes an empty current context where there is none, and a later file may then
        // set it.
        merged.current_context.take_if(|name| name.is_empty());
    }
    merged.current_context = context.map(String::from).or(merged.current_context);
    current(merged).map_err(|error| anyhow!("cannot use the kubeconfig: {error}"))
}

/// The connection of a kubeconfig's current context.
pub fn current(kubeconfig: Kubeconfig) -> anyhow::Result<Config> {
    let own_proxy = own_proxy(&kubeconfig).map(String::from);
    let mut config = Config::try_from(kubeconfig).map_err(|error| anyhow!(describe(&error)))?;
    if config.cluster_url.scheme().is_none() {
        config.cluster_url = proxy::with_scheme(&config.cluster_url)?;
        // Nobody asked for the credentials to travel in the clear, and kubectl sends none either.
        config.auth_info = AuthInfo::default();
    }
    let has_host = config
        .cluster_url
        .host()
        .is_some_and(|host| !host.is_empty());
    ensure!(has_host, "its server is no URL such as https://host:6443");
    config.proxy_url = proxy::choose(&config.cluster_url, own_proxy.as_deref(), config.proxy_url)?;
    Ok(config)
}

fn own_proxy(kubeconfig: &Kubeconfig) -> Option<&str> {
    let current = kubeconfig.current_context.as_ref()?;
    let context = kubeconfig
        .contexts
        .iter()
        .find(|context| context.name == *current)?;
    let name = &context.context.as_ref()?.cluster;
    let cluster = kubeconfig
        .clusters
        .iter()
        .find(|cluster| cluster.name == *name)?;
    cluster.cluster.as_ref()?.proxy_url.as_deref()
}

/// Whether a cluster can be found with no option.
pub fn exists() -> bool {
    is_in_pod() || !default_files().is_empty()
}

fn is_in_pod() -> bool {
    env::var_os("KUBERNETES_SERVICE_HOST").is_some()
}

/// The default kubeconfig files that exist. kubectl skips the missing ones, which kube-rs would
/// not.
fn default_files() -> Vec<PathBuf> {
    let mut files = match env::var_os("KUBECONFIG").filter(|list| !list.is_empty()) {
        Some(list) => env::split_paths(&list).collect(),
        None => Vec::from_iter(env::home_dir().map(|home| home.join(".kube/config"))),
    };
    files.retain(|file| file.exists());
    files
}

/// Describes an error without the parser's own message, which would quote the file and perhaps a
/// token.
pub fn describe(error: &KubeconfigError) -> String {
    match error {
        KubeconfigError::Parse(error) => match error.location() {
            Some(place) => format!("line {} is not valid in a kubeconfig", place.line()),
            None => "this is no kubeconfig".into(),
        },
        KubeconfigError::LoadContext(name) => format!("it has no context named {name}"),
        KubeconfigError::CurrentContextNotSet => "it has no current context; give --context".into(),
        other => other.to_string(),
    }
}
