//! The live cluster, through kube-rs. It is only read, and asked for dry runs.

mod discovery;
mod kubeconfig;
mod list;
mod proxy;
mod request;
mod workload;

use std::cell::{Cell, OnceCell};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow};
use fleetwarden_diagnose::doctor::{Reply, Server};
use fleetwarden_diagnose::{Discovery, Extent, FIELD_MANAGER, ObjectSource, Query, Unread};
use futures::{StreamExt, stream};
use http::Method;
use indicatif::ProgressBar;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::runtime::{Builder, Runtime};

pub use self::proxy::sanitize_no_proxy;
pub use self::workload::RunningDrains;

/// How many requests are under way at once.
const MAX_CONCURRENT_REQUESTS: usize = 16;

/// The options of each command that can read a cluster.
#[derive(clap::Args)]
#[group(id = "connection", multiple = true)]
pub struct Args {
    /// The kubeconfig. Default: the files in $KUBECONFIG, ~/.kube/config, or the pod's ServiceAccount
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// The kubeconfig's context. Default: its current one
    #[arg(long, value_name = "NAME")]
    context: Option<String>,
    /// How long to wait for each answer of the API server
    #[arg(long, visible_alias = "timeout", value_name = "TIME", default_value = "30s", value_parser = timeout)]
    request_timeout: Duration,
    /// All namespaces, as for kubectl. That is the default, and it overrides --namespace
    #[arg(short = 'A', long)]
    all_namespaces: bool,
}

/// Parses a timeout as kubectl does: a bare number is seconds, and 0 is no limit.
fn timeout(text: &str) -> Result<Duration, humantime::DurationError> {
    let time = text
        .parse()
        .map(Duration::from_secs)
        .or_else(|_| humantime::parse_duration(text))?;
    Ok(if time.is_zero() { Duration::MAX } else { time })
}

/// A connection to one API server.
pub struct Cluster {
    client: kube::Client,
    runtime: Runtime,
    /// The server's address, for messages.
    server: String,
    /// The cluster's name in the log: its address, unless that comes from a Secret.
    log_name: String,
    timeout: Duration,
    progress: ProgressBar,
    discovery: OnceCell<Result<Discovery, Unread>>,
    /// How many requests in a row got no answer.
    consecutive_timeouts: Cell<usize>,
}

impl Args {
    /// Whether there is a cluster to ask.
    pub fn is_configured(&self) -> bool {
        self.kubeconfig.is_some() || self.context.is_some() || kubeconfig::exists()
    }

    /// The only namespace to read: the one that is `given`, unless `--all-namespaces` is too.
    pub fn namespace<'a>(&self, given: Option<&'a str>) -> Option<&'a str> {
        given.filter(|_| !self.all_namespaces)
    }

    pub fn connect(&self, progress: &ProgressBar) -> anyhow::Result<Cluster> {
        // An exec plugin may ask for a password.
        progress.suspend(|| {
            let config = kubeconfig::load(self.kubeconfig.as_deref(), self.context.as_deref())?;
            Cluster::new(config, self.request_timeout, progress)
        })
    }
}

impl Cluster {
    fn new(
        mut config: kube::Config,
        timeout: Duration,
        progress: &ProgressBar,
    ) -> anyhow::Result<Self> {
        let runtime = Builder::new_current_thread()
            .enable_all()
            .build()
            .context("cannot start")?;
        let url = &config.cluster_url;
        let server = url
            .authority()
            .and_then(|authority| authority.as_str().rsplit('@').next())
            .unwrap_or_default()
            .to_owned();
        // kube-rs would ask a broken aggregated API again for minutes.
        config.default_retry = false;
        let client = runtime.block_on(async { kube::Client::try_from(config) });
        Ok(Self {
            client: client.map_err(|error| {
                anyhow!("cannot log in to {server}: {}", request::describe(&error))
            })?,
            runtime,
            log_name: server.clone(),
            server,
            timeout,
            progress: progress.clone(),
            discovery: OnceCell::new(),
            consecutive_timeouts: Cell::new(0),
        })
    }

    /// Runs some futures, a few at a time, and keeps their order.
    fn run_all<T>(&self, futures: impl Iterator<Item = impl Future<Output = T>>) -> Vec<T> {
        let numbered = futures
            .enumerate()
            .map(|(index, future)| async move { (index, future.await) });
        let mut done: Vec<_> = self.runtime.block_on(
            stream::iter(numbered)
                .buffer_unordered(MAX_CONCURRENT_REQUESTS)
                .collect(),
        );
        done.sort_by_key(|(index, _)| *index);
        done.into_iter().map(|(_, output)| output).collect()
    }

    fn send_dry_run(
        &self,
        method: Method,
        path: &str,
        query: &Query,
        body: &Value,
    ) -> Result<Reply, Unread> {
        let path = format!("{path}?dryRun=All&fieldManager={FIELD_MANAGER}");
        let answer = self
            .runtime
            .block_on(self.write(method, &path, body))
            .map_err(|failure| query.unread(failure))?;
        let warnings = answer.headers().get_all(http::header::WARNING).iter();
        Ok(Reply {
            body: serde_json::from_slice(answer.body()).map_err(|error| query.unread(error))?,
            is_accepted: answer.status().is_success(),
            warnings: warnings
                .map(|warning| String::from_utf8_lossy(warning.as_bytes()).into_owned())
                .collect(),
        })
    }
}

impl ObjectSource for Cluster {
    const EXTENT: Extent = Extent::Cluster;

    fn discover(&self) -> Result<&Discovery, Unread> {
        self.discovery
            .get_or_init(|| discovery::read(self))
            .as_ref()
            .map_err(Clone::clone)
    }

    fn list_each<T: DeserializeOwned>(&self, queries: &[Query]) -> Vec<Result<Vec<T>, Unread>> {
        self.run_all(queries.iter().map(|query| async {
            list::all(self, query)
                .await
                .map_err(|failure| query.unread(failure))
        }))
    }
}

impl Server for Cluster {
    fn dry_run(&self, query: &Query, object: &Value) -> Result<Reply, Unread> {
        self.send_dry_run(Method::POST, &list::path(query), query, object)
    }

    fn dry_run_deletion(&self, query: &Query) -> Result<Reply, Unread> {
        let path = list::object_path(query).ok_or_else(|| query.unread("no object is named"))?;
        // The API server ignores the parameters of a DELETE that has a body.
        let options = json!({"apiVersion": "v1", "kind": "DeleteOptions", "dryRun": ["All"]});
        self.send_dry_run(Method::DELETE, &path, query, &options)
    }
}
