//! `can-drain` against the real scheduler and the real `kubectl drain`.

mod cluster;
mod guard;
mod kubectl;
mod workload;

use std::collections::BTreeMap;
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Value, json};
use ureq::http::Method;

use self::cluster::{Cluster, HOSTNAME};
use self::guard::Guards;
use self::kubectl::Ending;
use super::kubelet::{self, Plan, workload_of};
use super::scenario::Health;
use crate::admission::objects::object;
use crate::random::{Random, Tally};
use crate::rig::{Api, ControlPlane, in_parallel, items, text};

/// The number of drains that run side by side. Each mostly waits for kubectl's next try.
const AT_ONCE: usize = 30;

const FORESEEN: &str = "hangs, foreseen";
const NOTED: &str = "hangs, only noted";
const MISSED: &str = "hangs, missed";
const ENDS: &str = "ends";

/// The kinds that a dump needs to give the cluster's own answer.
const KINDS: &str =
    "nodes,pods,pdb,replicasets,pv,pvc,services,namespaces,validatingwebhookconfigurations";

pub fn no_drain_that_ends_is_said_to_hang() -> Result<()> {
    let (plane, clusters, _guards) = start(AT_ONCE)?;
    let dump = (plane.run(&format!("kubectl get {KINDS} -A -o json"), "")?).succeeds()?;
    ensure!(
        plane.ask("can-drain --from -", &dump)?.1["nodes"]
            == plane.ask("can-drain", "")?.1["nodes"],
        "a dump gives another answer"
    );
    compare(&plane, &clusters).map(drop)
}

/// Some hangs come of a race for the last room, so it takes many clusters to count a share.
pub fn nearly_every_hang_is_foreseen() -> Result<()> {
    let (plane, clusters, _guards) = start(300)?;
    let results = compare(&plane, &clusters)?;
    let hangs = results.iter().filter(|result| **result != ENDS).count();
    let foreseen = results.iter().filter(|result| **result == FORESEEN).count();
    ensure!(
        foreseen * 100 >= hangs * 95,
        "only {foreseen} of {hangs} hangs were foreseen"
    );
    Ok(())
}

/// Makes the clusters, with each pod where the seed puts it. The scheduler does not run yet.
fn start(count: usize) -> Result<(ControlPlane, Vec<Cluster>, Guards)> {
    let plane = ControlPlane::start("placement")?;
    let mut random = Random::seeded()?;
    let clusters = Vec::from_iter((0..count).map(|number| Cluster::random(number, &mut random)));
    for class in workload::priority_classes() {
        plane.api.create(&class)?;
    }
    in_parallel(&clusters, |cluster| cluster.create(&plane))?;
    let mut plan = Plan::new();
    for cluster in &clusters {
        for workload in &cluster.workloads {
            let pods = (workload.nodes.iter()).map(|&at| (cluster.node_name(at), Health::Ready));
            plan.insert(
                (cluster.name.clone(), workload.name.clone()),
                pods.collect(),
            );
        }
    }
    kubelet::settle(&plane.api, plan)?;
    in_parallel(&plane.api.list("v1", "Pod")?, |pod| {
        let (namespace, app) = workload_of(pod);
        let cluster = clusters.iter().find(|cluster| cluster.name == namespace);
        (cluster.and_then(|cluster| cluster.volume_key(&app)))
            .map_or(Ok(()), |key| provision(&plane.api, pod, key))
    })?;
    let guards = Guards::start(&plane, &clusters)?;
    Ok((plane, clusters, guards))
}

/// Binds a pod's claim to a volume that reaches the nodes with the same `key` as the pod's.
fn provision(api: &Api, pod: &Value, key: &str) -> Result<()> {
    let (namespace, node) = (workload_of(pod).0, text(&pod["spec"]["nodeName"]));
    let claim = format!("data-{}", text(&pod["metadata"]["name"]));
    let name = format!("{namespace}-{claim}");
    let labels = &api.get(&format!("/api/v1/nodes/{node}"))?["metadata"]["labels"];
    let term =
        json!({"matchExpressions": [{"key": key, "operator": "In", "values": [labels[key]]}]});
    let mut spec = json!({
        "capacity": {"storage": "1Gi"}, "accessModes": ["ReadWriteOnce"],
        "nodeAffinity": {"required": {"nodeSelectorTerms": [term]}},
    });
    match key {
        HOSTNAME => spec["local"] = json!({"path": "/mnt/data"}),
        _ => spec["csi"] = json!({"driver": "disk.example.com", "volumeHandle": name}),
    }
    api.create(&object("v1", "PersistentVolume", &name, spec))?;
    let bound = json!({
        "metadata": {"annotations": {"pv.kubernetes.io/bind-completed": "yes"}}, "spec": {"volumeName": name},
    });
    let path = format!("/api/v1/namespaces/{namespace}/persistentvolumeclaims/{claim}");
    api.call(Method::PATCH, &path, Some(&bound)).map(drop)
}

/// Asks about each cluster and then drains it. Fails if a drain ends that was said to hang.
fn compare(plane: &ControlPlane, clusters: &[Cluster]) -> Result<Vec<&'static str>> {
    let mut predicted = BTreeMap::new();
    for (has_surge, command) in [(false, "can-drain"), (true, "can-drain --surge")] {
        let asked = clusters
            .iter()
            .filter(|cluster| cluster.has_surge == has_surge);
        let nodes = Vec::from_iter(asked.map(|cluster| cluster.node_name(0))).join(" ");
        let (_, answer) = plane.ask(&format!("{command} {nodes}"), "")?;
        ensure!(answer["partial"] == false, "{}", answer["unread"]);
        for node in items(&answer["nodes"]) {
            predicted
                .entry(text(&node["name"]).to_owned())
                .or_insert(node.clone());
        }
    }
    let _scheduler = plane.start_scheduler()?;
    let (mut tally, mut results, mut wrong) = (Tally::default(), Vec::new(), String::new());
    for wave in clusters.chunks(AT_ONCE) {
        let endings = thread::scope(|scope| {
            let drains = wave
                .iter()
                .map(|cluster| scope.spawn(|| kubectl::drain(plane, cluster)));
            (Vec::from_iter(drains).into_iter())
                .map(|drain| drain.join().map_err(|_| anyhow!("a drain panicked"))?)
                .collect::<Result<Vec<_>>>()
        })?;
        for (cluster, ending) in wave.iter().zip(endings) {
            let said = predicted
                .get(&cluster.node_name(0))
                .context("a node is missing")?;
            let result = match (ending, said["outcome"] == "drains") {
                (Ending::Ends, true) => ENDS,
                (Ending::Ends, false) => {
                    wrong += &format!("\nThe drain ended, and we said {said}\nof {cluster:?}");
                    ENDS
                }
                (Ending::Hangs(_), false) => FORESEEN,
                (Ending::Hangs(verdicts), true) => {
                    println!(
                        "Not foreseen: {cluster:?}\n  {verdicts:?}\n  {}",
                        said["notes"]
                    );
                    if items(&said["notes"]).is_empty() {
                        MISSED
                    } else {
                        NOTED
                    }
                }
            };
            tally.count(result);
            results.push(result);
        }
    }
    tally.require(&[ENDS, FORESEEN])?;
    ensure!(wrong.is_empty(), "{wrong}");
    Ok(results)
}
