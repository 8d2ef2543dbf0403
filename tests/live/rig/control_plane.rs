//! etcd, kube-apiserver and kube-controller-manager on loopback. No kubelet runs, and a scheduler
//! only if a test starts it.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU8, Ordering};
use std::{env, fs};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::http::Method;

use super::audit_log::{self, Event};
use super::certificate::Certificate;
use super::process::{Server, free_address};
use super::{Api, Ran, program, text};

const CONTROLLERS: &str = "clusterrole-aggregation,daemonset,deployment,disruption,\
    garbagecollector,horizontalpodautoscaling,job,namespace,replicaset,replicationcontroller,\
    statefulset";

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// The policy of the API server's audit log, if it keeps one.
    pub audit_policy: Option<&'a str>,
    /// A certificate that the API server trusts for webhooks that name no authority.
    pub trusted: Option<&'a Path>,
    /// The controllers to run, if not all that the tests know.
    pub controllers: Option<&'a str>,
}

/// An empty cluster, which stops when dropped.
pub struct ControlPlane {
    /// A client that acts as a cluster administrator.
    pub api: Api,
    pub certificate: Certificate,
    /// The folder of the logs, which stays until the next run.
    pub folder: PathBuf,
    /// The URL of etcd's API.
    pub(super) etcd: String,
    servers: Vec<Server>,
    data: TempDir,
}

impl ControlPlane {
    /// Starts a cluster whose files are in a folder of this name.
    pub fn start(name: &str) -> Result<Self> {
        Self::start_with(name, Options::default())
    }

    pub fn start_with(name: &str, options: Options<'_>) -> Result<Self> {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join("live")
            .join(name);
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        let certificate = Certificate::create(&folder)?;
        let (address, token) = (free_address()?, format!("{:x}", fastrand::u128(..)));
        let mut plane = Self {
            api: Api::new(address, &certificate, &token)?,
            certificate,
            etcd: String::new(),
            servers: Vec::new(),
            data: TempDir::new()?,
            folder,
        };
        let tokens = format!(
            "{token},admin@example.com,1,system:masters\n\
             {token}-manager,system:kube-controller-manager,2\n"
        );
        fs::write(plane.folder.join("tokens.csv"), tokens)?;
        plane.write_kubeconfig("admin", &token)?;
        plane.etcd = plane.start_etcd()?;
        plane.start_api_server(address, options)?;
        plane.start_controllers(
            &format!("{token}-manager"),
            options.controllers.unwrap_or(CONTROLLERS),
        )?;
        Ok(plane)
    }

    pub fn write_kubeconfig(&self, name: &str, token: &str) -> Result<PathBuf> {
        let cluster =
            json!({"server": self.api.url, "certificate-authority": self.certificate.file});
        let config = json!({
            "apiVersion": "v1", "kind": "Config", "current-context": "live",
            "clusters": [{"name": "live", "cluster": cluster}],
            "users": [{"name": name, "user": {"token": token}}],
            "contexts": [{"name": "live", "context": {"cluster": "live", "user": name}}],
        });
        let path = self.folder.join(format!("{name}.kubeconfig"));
        fs::write(&path, config.to_string())?;
        Ok(path)
    }

    /// A token of a ServiceAccount.
    pub fn token(&self, namespace: &str, account: &str) -> Result<String> {
        let path = format!("/api/v1/namespaces/{namespace}/serviceaccounts/{account}/token");
        let request = json!({"spec": {"expirationSeconds": 24 * 60 * 60}});
        Ok(text(&self.api.post(&path, &request)?["status"]["token"]).to_owned())
    }

    pub fn audit_log(&self) -> Result<Vec<Event>> {
        audit_log::read(&self.folder.join("audit.log"))
    }

    /// kubectl or helm, which see this cluster and none of the user's own configuration.
    pub fn client(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .envs(env::var_os("PATH").map(|path| ("PATH", path)))
            .env("HOME", &self.folder)
            .env("KUBECONFIG", self.folder.join("admin.kubeconfig"))
            .current_dir(fleetwarden_tests::root());
        command
    }

    /// Runs a command line, whose words are separated by spaces and never quoted.
    pub fn run(&self, line: &str, input: &str) -> Result<Ran> {
        let mut words = line.split_whitespace();
        let program = words.next().unwrap_or_default();
        Ran::command(self.client(program).args(words), input)
    }

    /// Runs our command with `--format json`, and gives its exit status and its answer.
    pub fn ask(&self, line: &str, input: &str) -> Result<(i32, Value)> {
        let mut command = self.client(&program("debug"));
        Ran::command(
            command
                .args(line.split_whitespace())
                .args(["--format", "json"]),
            input,
        )?
        .json()
    }

    pub fn create_namespace(&self, name: &str) -> Result<()> {
        let namespace =
            json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}});
        self.api.create(&namespace).map(drop)
    }

    /// Starts kube-scheduler, which tries a pod again after a second.
    pub fn start_scheduler(&self) -> Result<Server> {
        let kubeconfig = self.folder.join("admin.kubeconfig");
        let config = json!({
            "apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration",
            "clientConnection": {"kubeconfig": kubeconfig, "qps": 1000, "burst": 1000},
            "leaderElection": {"leaderElect": false}, "podMaxBackoffSeconds": 1,
        });
        let file = self.folder.join("scheduler.json");
        fs::write(&file, config.to_string())?;
        let mut command = Command::new("kube-scheduler");
        command.arg("--secure-port=0").arg("--config").arg(file);
        Server::start(&mut command, &self.folder)
    }

    fn start_etcd(&mut self) -> Result<String> {
        let address = free_address()?;
        let (clients, peers) = (
            format!("http://{address}"),
            format!("http://{}", free_address()?),
        );
        let mut command = Command::new("etcd");
        command
            .arg("--data-dir")
            .arg(self.data.path().join("etcd"))
            .args([
                "--unsafe-no-fsync",
                &format!("--listen-client-urls={clients}"),
                &format!("--advertise-client-urls={clients}"),
                &format!("--listen-peer-urls={peers}"),
                &format!("--initial-advertise-peer-urls={peers}"),
                &format!("--initial-cluster=default={peers}"),
            ]);
        let mut server = Server::start(&mut command, &self.folder)?;
        server.wait_until(|| Ok(std::net::TcpStream::connect(address)?))?;
        self.servers.push(server);
        Ok(clients)
    }

    fn start_api_server(&mut self, address: SocketAddr, options: Options<'_>) -> Result<()> {
        // Services are reached on loopback, which all clusters share.
        static NEXT_RANGE: AtomicU8 = AtomicU8::new(1);
        let range = NEXT_RANGE.fetch_add(1, Ordering::Relaxed);
        let (certificate, key) = (
            self.certificate.file.display(),
            self.certificate.key_file.display(),
        );
        let mut command = Command::new("kube-apiserver");
        command.current_dir(&self.folder).args([
            &format!("--etcd-servers={}", self.etcd),
            &format!("--bind-address={}", address.ip()),
            &format!("--advertise-address={}", address.ip()),
            &format!("--secure-port={}", address.port()),
            &format!("--tls-cert-file={certificate}"),
            &format!("--tls-private-key-file={key}"),
            &format!("--service-account-issuer={}", self.api.url),
            &format!("--service-account-key-file={certificate}"),
            &format!("--service-account-signing-key-file={key}"),
            "--token-auth-file=tokens.csv",
            "--authorization-mode=RBAC",
            &format!("--service-cluster-ip-range=127.{range}.0.0/24"),
            "--endpoint-reconciler-type=none",
            // kubeadm sets this flag too. A provider's Deployment needs it, though no pod runs
            // here.
            "--allow-privileged",
            // Nothing here makes default ServiceAccounts, or lifts a new node's taint.
            "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
            // A busy machine must delay requests, not refuse them.
            "--enable-priority-and-fairness=false",
            // Lagging lists read old revisions.
            "--etcd-compaction-interval=0",
            // This feature's polling needs a newer etcd than conda-forge's.
            "--feature-gates=SizeBasedListCostEstimate=false",
        ]);
        command.envs(options.trusted.map(|file| ("SSL_CERT_FILE", file)));
        if let Some(policy) = options.audit_policy {
            fs::write(self.folder.join("audit-policy.yaml"), policy)?;
            command.args([
                "--audit-policy-file=audit-policy.yaml",
                "--audit-log-path=audit.log",
                "--audit-log-maxsize=1000",
            ]);
        }
        let mut server = Server::start(&mut command, &self.folder)?;
        server.wait_until(|| {
            let reply = self.api.send(Method::GET, "/readyz", None)?;
            ensure!(reply.code == 200, "{}", reply.body);
            Ok(())
        })?;
        self.servers.push(server);
        Ok(())
    }

    /// Each controller writes under its own ServiceAccount, as in a real cluster.
    fn start_controllers(&mut self, token: &str, controllers: &str) -> Result<()> {
        let mut command = Command::new("kube-controller-manager");
        command
            .arg("--kubeconfig")
            .arg(self.write_kubeconfig("manager", token)?)
            .args([
                &format!("--controllers={controllers}"),
                "--use-service-account-credentials",
                "--leader-elect=false",
                "--secure-port=0",
                "--kube-api-qps=1000",
                "--kube-api-burst=1000",
            ]);
        let mut server = Server::start(&mut command, &self.folder)?;
        // The aggregation controller fills this role.
        server.wait_until(|| {
            let role = self
                .api
                .get("/apis/rbac.authorization.k8s.io/v1/clusterroles/view")?;
            ensure!(role["rules"].is_array(), "the controllers have not started");
            Ok(())
        })?;
        self.servers.push(server);
        Ok(())
    }
}
