//! CAPA's manager, against moto.

mod cluster;
mod faults;
mod leaks;
mod moto;
mod names;
mod proxy;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use fleetwarden_rules::PolicyName;
use libtest_mimic::Trial;
use serde_json::{Value, json};

use self::cluster::{Cluster, IMAGE};
use self::moto::{Inventory, Moto};
use self::proxy::Proxy;
use super::recording::Recording;
use super::{Testbed, history, transitions};
use crate::management::{CORE, Manager, Provider, tally};
use crate::rig::audit_log::Finding;
use crate::rig::{ControlPlane, Server};
use crate::upstream::FOR_KUBEWARDEN;
use crate::upstream::Need::{Program, Source};

const CAPA: Provider = Provider {
    source: "FLEETWARDEN_CAPA_SOURCE",
    kustomization: "config/default",
    prefix: "capa",
    program: "capa-manager",
};

const CREDENTIALS: &str = "[default]\naws_access_key_id = test\naws_secret_access_key = test\n";

pub fn trials() -> Vec<Trial> {
    let own = [
        Program(CORE.program),
        Source(CORE.source),
        Program(CAPA.program),
        Source(CAPA.source),
        Program(moto::PROGRAM),
    ];
    let name = "providers::aws::deletions_end_and_leak_only_what_was_said";
    vec![crate::trial_with(
        &[FOR_KUBEWARDEN, &own].concat(),
        name,
        deletions_end_and_leak_only_what_was_said,
    )]
}

/// The local cloud and the managers that work on it, which stop when dropped.
struct Aws {
    _managers: [Manager; 2],
    proxy: Proxy,
    moto: Moto,
    _server: Server,
    /// What a new account has.
    empty: Inventory,
}

fn deletions_end_and_leak_only_what_was_said() -> Result<()> {
    let testbed = Testbed::start("aws", &[&CORE, &CAPA])?;
    let (plane, aws) = (testbed.plane(), Aws::start(&testbed)?);
    cluster::prepare(plane)?;
    plane.create_namespace(names::TWIN_NAMESPACE)?;
    let create = |what: &str, name, spec: Value| {
        println!("aws: {what}");
        // CAPA asks for the bucket again on every pass, so earlier names are dropped.
        aws.proxy.take_names();
        let cluster = Cluster::create(plane, name, &spec)?;
        names::check(&cluster, &aws.proxy.take_names())?;
        anyhow::Ok(cluster)
    };
    let network = json!({"loadBalancerType": "nlb"});

    // This is the longest name that CAPA does not hash for a load balancer.
    let spec = json!({
        "controlPlaneLoadBalancer": network, "s3Bucket": bucket("east"),
        "secondaryControlPlaneLoadBalancer": {"name": "east-private", "loadBalancerType": "nlb", "scheme": "internal"},
    });
    live(&aws, &create("a cluster's life", "east.thirteen", spec)?)?;
    aws.holds_only(&aws.empty)?;

    let spec = json!({"controlPlaneLoadBalancer": network});
    faults::refuse_credentials(
        &aws,
        &create("refused credentials", "west.fourteen1", spec)?,
    )?;
    aws.holds_only(&aws.empty)?;

    let spec = json!({"controlPlaneLoadBalancer": {"loadBalancerType": "classic"}});
    faults::throttle_and_hold_the_vpc(
        &aws,
        &create("throttling, and a VPC in use", "north", spec)?,
    )?;
    aws.holds_only(&aws.empty)?;

    let spec = json!({
        "controlPlaneLoadBalancer": network, "s3Bucket": bucket("south"), "bastion": {"enabled": true, "ami": IMAGE},
    });
    let mut planted = leaks::break_the_glass(&aws, &create("the break-glass", "south", spec)?)?;
    planted.push(Finding::Denied {
        rule: names::RULE.into(),
    });
    judge_the_log(plane, &planted)
}

/// Makes machines, replaces one, loses two, and deletes it all.
fn live(aws: &Aws, cluster: &Cluster<'_>) -> Result<()> {
    cluster.add_machine(
        "control-plane",
        &json!({"cluster.x-k8s.io/control-plane": ""}),
    )?;
    let replaced = &cluster.add_pool(2)?[0];
    cluster.delete("Machine", replaced)?;
    cluster.is_gone("Machine", replaced)?;
    cluster.workers(2)?;
    faults::terminate_outside(aws, cluster)?;
    cluster.delete("Cluster", cluster.name)?;
    cluster.is_gone("Cluster", cluster.name)
}

/// The name must have no dot, or the SDK puts it before the address of the proxy.
fn bucket(name: &str) -> Value {
    json!({"name": name, "presignedURLDuration": "1h"})
}

fn judge_the_log(plane: &ControlPlane, planted: &[Finding]) -> Result<()> {
    tally::check(plane, planted, &[])?;
    let updates = history::read(plane)?;
    transitions::check(&updates, "Cluster", "Deleting")?;
    transitions::check(&updates, "Machine", "Deleting")?;
    let moves = transitions::check(&updates, "AWSMachine", "InstanceReady")?;
    for reason in ["Deleting", "DeletingFailed", "Deleted"] {
        let is_reached = moves
            .iter()
            .any(|made| made.ends_with(&format!("/{reason}")));
        ensure!(is_reached, "our table has {reason}, which CAPA never wrote");
    }
    let conditions = Recording {
        name: "aws",
        title: "CAPA's own moves of InstanceReady pass, through refused credentials and lost instances",
        policy: PolicyName::DeletionConditions,
        kinds: &["AWSMachine"],
        conditions: &["InstanceReady"],
        fields: &[],
        cluster: &[],
    };
    conditions.check(plane, &updates)?;
    let finalizers = Recording {
        title: "CAPA removes its own finalizers, and a person needs the break-glass",
        policy: PolicyName::FinalizerGuard,
        kinds: &["AWSMachine", "AWSCluster"],
        ..conditions
    };
    finalizers.check(plane, &updates)
}

impl Aws {
    fn start(testbed: &Testbed) -> Result<Self> {
        let plane = testbed.plane();
        let (moto, server) = Moto::start(plane)?;
        let proxy = Proxy::start(moto.clone())?;
        let credentials = BASE64_STANDARD.encode(CREDENTIALS);
        // CAPA makes a bucket only with Ignition's feature gate.
        let variables = [
            ("AWS_B64ENCODED_CREDENTIALS", credentials.as_str()),
            ("EXP_BOOTSTRAP_FORMAT_IGNITION", "true"),
        ];
        CORE.install(plane, &testbed.certificate, &[])?;
        let core = CORE.start(plane)?;
        CAPA.install(plane, &testbed.certificate, &variables)?;
        let capa = CAPA.start_with(plane, |command| {
            command
                .env("AWS_EC2_METADATA_DISABLED", "true")
                .env("AWS_ENDPOINT_URL", format!("http://{}", proxy.address))
                // CAPA otherwise looks at a terminating instance once a minute, and at a running one every ten.
                .arg("--sync-period=10s");
        })?;
        Ok(Self {
            _managers: [core, capa],
            empty: moto.inventory()?,
            proxy,
            moto,
            _server: server,
        })
    }

    fn holds_only(&self, expected: &Inventory) -> Result<()> {
        let left = &self.moto.inventory()? - expected;
        ensure!(left.is_empty(), "the cloud still has {left:?}");
        Ok(())
    }
}
