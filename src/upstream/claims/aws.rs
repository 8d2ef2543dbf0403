//! What Cluster API Provider AWS finds by name. The sources are in its `pkg/cloud`.

use super::{Account, Claim, Cloud, Resource};
use crate::kubernetes::Object;
use crate::kubernetes::kinds::{
    AWS_CLUSTER, AWS_CLUSTER_ROLE_IDENTITY, AWS_MANAGED_CONTROL_PLANE, Kind,
};

pub const CLOUD: Cloud = Cloud {
    kinds: [&AWS_CLUSTER, &AWS_MANAGED_CONTROL_PLANE],
    fields: &[
        "metadata",
        "spec.controlPlaneLoadBalancer",
        "spec.eksClusterName",
        "spec.identityRef",
        "spec.network.securityGroupOverrides",
        "spec.network.vpc",
        "spec.region",
    ],
    account_noun: "account",
    is_regional: true,
    claim,
};

/// The field of an AWSClusterRoleIdentity that [`account_of_role`] reads.
pub const ROLE_ARN: &str = "spec.roleARN";

/// The account in `arn:aws:iam::123456789012:role/name`.
pub fn account_of_role(identity: &Object<'_>) -> Option<String> {
    let arn = identity.str_at(ROLE_ARN)?;
    let account = arn.strip_prefix("arn:")?.split(':').nth(3)?;
    (!account.is_empty()).then(|| account.into())
}

#[cold]
fn claim(kind: &Kind, object: &Object<'_>, cluster: &str) -> Claim {
    let own = if *kind == AWS_CLUSTER {
        [
            load_balancer(object, cluster),
            security_groups(object, cluster),
        ]
    } else {
        [Some(eks_cluster(object)), None]
    };
    let resources = [vpc(object, cluster)].into_iter().chain(own).flatten();
    Claim {
        account: account(object),
        region: object.str_at("spec.region").map(String::from),
        resources: resources.chain([tagged(cluster)]).collect(),
    }
}

/// `scope/session.go`. Every kind of identity is cluster-scoped.
fn account(object: &Object<'_>) -> Account {
    let name = object.str_at("spec.identityRef.name").unwrap_or_default();
    match object.str_at("spec.identityRef.kind").as_deref() {
        None | Some("AWSClusterControllerIdentity") => Account::Controller,
        Some(kind) if kind == AWS_CLUSTER_ROLE_IDENTITY.name => Account::Role(name.into()),
        Some(_) => Account::Static(name.into()),
    }
}

/// `services/network/vpc.go`. CAPA records the ID and the tags of a VPC that it has made, so an ID
/// without its tag means that the user brought the VPC.
fn vpc(object: &Object<'_>, cluster: &str) -> Option<Resource> {
    let id = object.str_at("spec.network.vpc.id").map(String::from);
    let key = format!("sigs.k8s.io/cluster-api-provider-aws/cluster/{cluster}");
    let tag = object
        .at("spec.network.vpc.tags")
        .and_then(|tags| tags.get(&key)?.str_or_empty());
    (id.is_none() || tag.is_ok_and(|tag| tag == "owned")).then(|| Resource {
        id,
        ..Resource::of_cluster(format!("the VPC \"{cluster}-vpc\""))
    })
}

/// `services/elb/loadbalancer.go`. Only a classic load balancer's default name lacks the namespace.
fn load_balancer(object: &Object<'_>, cluster: &str) -> Option<Resource> {
    let kind = object.str_at("spec.controlPlaneLoadBalancer.loadBalancerType");
    let noun = match kind.as_deref() {
        Some("disabled") => return None,
        None | Some("classic") => "classic load balancer",
        Some(_) => "load balancer",
    };
    match object.str_at("spec.controlPlaneLoadBalancer.name") {
        Some(name) => Some(Resource::named(
            format!("the {noun} \"{name}\""),
            "Set another spec.controlPlaneLoadBalancer.name.",
        )),
        None if kind.is_none_or(|kind| kind == "classic") => {
            Some(Resource::of_cluster(format!("the {noun} of \"{cluster}\"")))
        }
        None => None,
    }
}

/// `services/securitygroup/securitygroups.go`.
fn security_groups(object: &Object<'_>, cluster: &str) -> Option<Resource> {
    let vpc = object.str_at("spec.network.vpc.id")?;
    let overrides = object.at("spec.network.securityGroupOverrides");
    overrides
        .is_ok_and(|overrides| overrides.is_null())
        .then(|| Resource::of_cluster(format!("the security groups of \"{cluster}\" in {vpc}")))
}

/// `services/eks/cluster.go`.
fn eks_cluster(object: &Object<'_>) -> Resource {
    let default = || format!("{}_{}", object.namespace, object.name.replace('.', "_"));
    let name = (object.str_at("spec.eksClusterName")).map_or_else(default, String::from);
    let text = format!("the EKS cluster \"{name}\"");
    Resource::named(text, "Set another spec.eksClusterName.")
}

/// A deletion searches the whole region for a bastion (`services/ec2/bastion.go`), for elastic IPs
/// (`services/network/eips.go`) and for the load balancers of Services, by their tags.
fn tagged(cluster: &str) -> Resource {
    Resource {
        proviso: Some("it has a bastion, elastic IPs or Service load balancers"),
        ..Resource::of_cluster(format!("what is tagged for \"{cluster}\""))
    }
}
