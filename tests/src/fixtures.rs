//! Objects that the benchmark and the tests of large input share.

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::recorded;

/// The recorded Deployment and its budget, with renamed copies that make `count` such pairs.
pub fn namespace(count: usize) -> Result<Vec<Value>> {
    let mut objects = Vec::new();
    for name in ["deployment-create", "pdb-create"] {
        let request = recorded(name)?;
        let object = request.get("object").context("the request has no object")?;
        let text = object.to_string();
        objects.push(object.clone());
        for number in 1..count {
            let copy = text.replace(r#""operator""#, &format!(r#""operator-{number}""#));
            objects.push(serde_json::from_str(&copy)?);
        }
    }
    Ok(objects)
}

/// The recorded NodePool's MachineHealthCheck, after it has stopped repairing machines.
pub fn blocked_health_check() -> Value {
    json!({
        "apiVersion": "cluster.x-k8s.io/v1beta1",
        "kind": "MachineHealthCheck",
        "metadata": {"name": "workers", "namespace": "clusters-demo"},
        "status": {"conditions": [
            {"type": "RemediationAllowed", "status": "False", "reason": "TooManyUnhealthy"},
        ]},
    })
}

/// A request to `adapter-status`: a sound report that follows another.
pub fn adapter_report() -> Value {
    let report = |observed_time, available| {
        json!({
            "adapter": "dns",
            "observed_generation": 7,
            "observed_time": observed_time,
            "conditions": [
                {"type": "Applied", "status": "True", "reason": "ResourcesApplied", "message": "The job was created"},
                {"type": "Available", "status": available, "reason": "JobObserved", "message": "The job was read"},
                {"type": "Health", "status": "True", "reason": "Healthy", "message": "The adapter ran without errors"},
            ],
        })
    };
    json!({
        "resource": {"generation": 7},
        "previous": report("2026-12-25T11:12:00Z", "False"),
        "report": report("2026-12-25T11:13:00Z", "True"),
    })
}
