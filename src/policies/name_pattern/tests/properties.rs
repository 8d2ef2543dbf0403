//! The presets against the providers' own patterns, and suggestions against the presets.

use std::sync::LazyLock;

use proptest::prelude::*;
use regex::Regex;

use super::*;
use crate::policies::name_pattern::format;
use crate::testing::seeded;

const NET: &str = r"^[A-Za-z0-9]([A-Za-z0-9_.-]*[A-Za-z0-9_])?$";
const AKS: &str = "^[a-zA-Z0-9]$|^[a-zA-Z0-9][-_a-zA-Z0-9]{0,61}[a-zA-Z0-9]$";
const GROUP: &str = r"^[-\w\._\(\)]*[-\w_\(\)]$";
const RFC_1123: &str = "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$";
const RFC_1035: &str = "^[a-z]([-a-z0-9]*[a-z0-9])?$";
const GCE: &str = "^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$";
const EKS: &str = r"^[0-9A-Za-z][A-Za-z0-9\-_]*$";
const ANY_LENGTH: usize = usize::MAX;

/// Each preset's published pattern, and the least and most characters where the pattern has none.
#[rustfmt::skip]
const PUBLISHED: &[(&str, &str, usize, usize)] = &[
    ("aks-cluster-name", AKS, 1, ANY_LENGTH),
    ("aso-cluster-name", AKS, 1, ANY_LENGTH),
    ("aks-dns-prefix", "^[a-zA-Z0-9][a-zA-Z0-9-]{0,52}[a-zA-Z0-9]$", 1, ANY_LENGTH),
    ("aso-dns-prefix", "^[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?$", 1, 54),
    ("aks-resource-group", GROUP, 1, 90),
    ("aso-resource-group", GROUP, 1, 90),
    ("azure-resource-group", GROUP, 1, 90),
    ("aks-node-resource-group", GROUP, 1, 80),
    ("aso-node-resource-group", GROUP, 1, 80),
    ("aso-default-node-resource-group", GROUP, 1, 80),
    ("aks-vnet-name", NET, 2, 64),
    ("azure-vnet-name", NET, 2, 64),
    ("aks-subnet-name", NET, 1, 80),
    ("azure-network-resource-name", NET, 1, 80),
    ("aks-fleet-member-name", RFC_1123, 1, 50),
    ("aks-node-pool-name", "^[a-z][a-z0-9]{0,11}$", 1, ANY_LENGTH),
    ("aso-node-pool-name", "^[a-z][a-z0-9]{0,11}$", 1, ANY_LENGTH),
    ("aks-windows-node-pool-name", "^[a-z][a-z0-9]{0,11}$", 1, 6),
    ("aso-windows-node-pool-name", "^[a-z][a-z0-9]{0,11}$", 1, 6),
    ("azure-cluster-name", "^[a-z0-9][a-z0-9-]{0,42}[a-z0-9]$", 1, ANY_LENGTH),
    ("azure-dns-label", "^[a-z][a-z0-9-]{1,61}[a-z0-9]$", 1, ANY_LENGTH),
    ("eks-cluster-name", EKS, 1, 100),
    ("eks-node-group-name", EKS, 1, 63),
    ("eks-role-name", r"^(?-u:[\w+=,.@-])+$", 1, 64),
    ("aws-load-balancer-name", "^[A-Za-z0-9]([A-Za-z0-9]{0,31}|[-A-Za-z0-9]{0,30}[A-Za-z0-9])$", 1, ANY_LENGTH),
    ("rosa-cluster-name", RFC_1035, 1, 54),
    ("rosa-domain-prefix", RFC_1035, 1, 15),
    ("rosa-node-pool-name", RFC_1035, 1, 15),
    ("gke-cluster-name", GCE, 1, 40),
    ("gke-node-pool-name", GCE, 1, 40),
    ("gcp-cluster-name", RFC_1035, 1, ANY_LENGTH),
    ("gcp-load-balancer-name", GCE, 1, ANY_LENGTH),
    ("gcp-network-name", GCE, 1, ANY_LENGTH),
    ("gcp-instance-name", GCE, 1, ANY_LENGTH),
    ("gcp-machine-prefix", RFC_1035, 1, ANY_LENGTH),
    ("azure-api-load-balancer-name", NET, 1, 80),
    ("azure-security-rule-name", NET, 1, 80),
    ("aks-fleet-group-name", RFC_1123, 1, 50),
    ("aws-lifecycle-hook-name", r"^[A-Za-z0-9\-_/]+$", 1, 255),
    ("aws-role-session-name", r"^(?-u:[\w+=,.@-])*$", 2, 64),
    ("rosa-network-stack-name", "^[a-zA-Z][-a-zA-Z0-9]*$", 1, 128),
    ("gcp-network-tag", GCE, 1, ANY_LENGTH),
    ("gcp-secondary-range-name", GCE, 1, ANY_LENGTH),
    ("ibm-instance-name", "^([a-z]|[a-z][-a-z0-9]*[a-z0-9])$", 1, 63),
    ("kamaji-control-plane-name", RFC_1035, 1, 63),
    ("service-name", RFC_1123, 1, 63),
];

static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    PUBLISHED
        .iter()
        .map(|row| Regex::new(row.1).unwrap())
        .collect()
});

static S3: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let refused =
        r"\.\.|^xn--|^sthree-|^amzn-s3-demo-|-s3alias$|--ol-s3$|\.mrap$|--x-s3$|--table-s3$";
    ["^[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]$", refused].map(|pattern| Regex::new(pattern).unwrap())
});

fn passes(id: &str, name: &str) -> bool {
    let (_, rule) = presets::all().find(|(_, rule)| rule.id == id).unwrap();
    format::violations(rule, None, name).is_empty()
}

fn assert_presets_equal_patterns(name: &str) {
    for ((id, _, least, most), pattern) in PUBLISHED.iter().zip(&*PATTERNS) {
        let expected = pattern.is_match(name) && (*least..=*most).contains(&name.chars().count());
        assert_eq!(passes(id, name), expected, "{id} on {name:?}");
    }
    let [shape, refused] = &*S3;
    let is_address = name.parse::<std::net::Ipv4Addr>().is_ok();
    let expected = shape.is_match(name) && !refused.is_match(name) && !is_address;
    assert_eq!(
        passes("aws-s3-bucket-name", name),
        expected,
        "S3 on {name:?}"
    );
}

#[test]
fn presets_equal_the_published_patterns_at_every_length_and_character() {
    for length in 1..=256 {
        assert_presets_equal_patterns(&"a".repeat(length));
    }
    for character in ('\0'..='\x7f').chain(['é', '名', '€', '٣']) {
        for name in [
            format!("{character}"),
            format!("{character}ab"),
            format!("a{character}b"),
            format!("ab{character}"),
        ] {
            assert_presets_equal_patterns(&name);
        }
    }
}

/// A kind, and a spec in which `$` stands for a name.
#[rustfmt::skip]
const SHAPES: &[(&str, &str)] = &[
    ("AzureManagedControlPlane", r#"{"location": "westeurope", "resourceGroupName": "$"}"#),
    ("AzureManagedControlPlane", r#"{"location": "eastus", "dnsPrefix": "$", "fleetsMember": {}}"#),
    ("AzureManagedMachinePool", r#"{"osType": "Windows"}"#),
    ("AzureASOManagedControlPlane", r#"{"resources": [{"apiVersion": "containerservice.azure.com/v1",
        "kind": "ManagedCluster", "metadata": {"name": "$"},
        "spec": {"location": "eastus", "owner": {"name": "group"}}}]}"#),
    ("AzureCluster", r#"{"networkSpec": {"vnet": {"name": "$", "peerings": [{"remoteVnetName": "$"}]},
        "apiServerLB": {"frontendIPs": [{"publicIP": {"dnsName": "a$.cloudapp.azure.com"}}]}}}"#),
    ("AzureCluster", r#"{"networkSpec": {"subnets": [{"name": "$"}]}}"#),
    ("AzureMachine", r#"{"dataDisks": [{"nameSuffix": "$"}]}"#),
    ("AzureMachine", r#"{"osDisk": {"osType": "Windows"}}"#),
    ("AzureMachinePool", r#"{"template": {"osDisk": {"osType": "Windows"}}}"#),
    ("AWSManagedControlPlane", r#"{"eksClusterName": "$"}"#),
    ("AWSCluster", r#"{"s3Bucket": {"name": "$"}, "controlPlaneLoadBalancer": {"loadBalancerType": "nlb"}}"#),
    ("GCPManagedControlPlane", "{}"),
    ("GCPCluster", r#"{"region": "northamerica-northeast1", "network": {"name": "$"}}"#),
    ("MachineDeployment", r#"{"template": {"spec": {"infrastructureRef": {"kind": "GCPMachineTemplate"}}}}"#),
    ("HostedCluster", r#"{"infraID": "$"}"#),
    ("StatefulSet", "{}"),
];

/// `object` with the first change that `finding` offers.
fn follow(finding: &Finding, object: &Value) -> Option<Value> {
    let mut parts = finding.fix.split('"');
    let (words, offer) = (parts.next()?, parts.next()?);
    let mut fixed = object.clone();
    *match words {
        "Name it " => &mut fixed["metadata"]["name"],
        "Use generateName " => &mut fixed["metadata"]["generateName"],
        "Name the Cluster " => &mut fixed["metadata"]["labels"]["cluster.x-k8s.io/cluster-name"],
        _ => {
            let steps = finding.field.as_deref().unwrap().split(['.', '[', ']']);
            steps
                .filter(|step| !step.is_empty())
                .fold(&mut fixed, |value, step| match step.parse::<usize>() {
                    Ok(position) => &mut value[position],
                    Err(_) => &mut value[step],
                })
        }
    } = offer.into();
    Some(fixed)
}

const OBJECT_NAME: &str = "(login|7|a|windows)([-.]?[a-z0-9]{1,12}){0,8}";

/// An object, one of its findings that offers a name, and the object with that name. A run fails
/// if offers become too rare to find.
fn offers() -> impl Strategy<Value = (Value, Finding, Value)> {
    let parts = (
        prop::sample::select(SHAPES),
        (OBJECT_NAME, "name|name|generateName"),
        prop::option::of(OBJECT_NAME),
        "default|7team|internal",
        "[-._ ]?[a-zA-Z0-9]{1,45}[-._/é]{0,2}[a-z0-9]{0,50}[-.]?",
        any::<prop::sample::Index>(),
    );
    parts.prop_filter_map("no name is offered", |parts| {
        let ((kind, spec), (name, name_key), cluster, namespace, value, pick) = parts;
        let labels = json!({"cluster.x-k8s.io/cluster-name": cluster});
        let metadata = json!({name_key: name, "namespace": namespace, "labels": labels});
        let spec = serde_json::from_str(&spec.replace('$', &value)).unwrap();
        let object = object(kind, metadata, spec);
        let findings = survey(&json!({}), &object);
        let finding = (!findings.is_empty()).then(|| pick.get(&findings).clone())?;
        let fixed = follow(&finding, &object)?;
        Some((object, finding, fixed))
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn presets_equal_the_published_patterns(
        name in "(xn--|[a-zA-Z0-9_.-])?[a-z0-9]{1,35}[-._A(é+]{0,2}[a-z0-9]{0,35}(-s3alias|[_.-])?",
    ) {
        assert_presets_equal_patterns(&name);
    }

    #[test]
    fn every_suggested_name_passes((object, finding, fixed) in offers()) {
        let before = survey(&json!({}), &object);
        // What is left was there before, and is about another name.
        for left in survey(&json!({}), &fixed) {
            let is_same_place = left.rule == finding.rule && left.field == finding.field;
            prop_assert!(!is_same_place, "{finding:?} leaves {left:?}");
            let was_there = before.iter().any(|known| known.cause == left.cause);
            prop_assert!(was_there, "{finding:?} brings {left:?}");
        }
    }

    #[test]
    fn a_bad_aks_name_always_gets_one_that_passes_every_rule(name in OBJECT_NAME) {
        let name = name + ".bad";
        let spec = json!({"location": "westeurope", "resourceGroupName": "demo"});
        let object = object("AzureManagedControlPlane", json!({"name": name}), spec);
        let findings = survey(&json!({}), &object);
        prop_assert!(!findings.is_empty());
        for finding in findings {
            let fixed = follow(&finding, &object);
            prop_assert_eq!(fixed.map(|fixed| survey(&json!({}), &fixed)), Some(vec![]), "{:?}", finding);
        }
    }

    #[test]
    fn an_update_that_changes_no_name_has_no_finding(
        (kind, spec) in prop::sample::select(SHAPES),
        name in OBJECT_NAME,
        value in "[-._ ]?[a-zA-Z0-9]{1,95}",
    ) {
        let spec = serde_json::from_str(&spec.replace('$', &value)).unwrap();
        let old = object(kind, json!({"name": name, "namespace": "7team"}), spec);
        let mut new = old.clone();
        new["metadata"]["finalizers"] = json!(["example.com/f"]);
        prop_assert_eq!(admit(&new, Some(&old)), vec![]);
    }
}
