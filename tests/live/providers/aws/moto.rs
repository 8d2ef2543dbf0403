//! moto, the local AWS, and the inventory of what it holds.

use std::collections::BTreeSet;
use std::net::{SocketAddr, TcpStream};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use strum::{EnumIter, IntoEnumIterator};
use ureq::Agent;
use ureq::http::{Request, Response};

use crate::rig::{ControlPlane, Server, free_address, items, require_loopback_only, text};

pub const PROGRAM: &str = "moto_server";
pub const REGION: &str = "us-east-1";

/// A client of moto, which no fault reaches.
#[derive(Clone)]
pub struct Moto {
    agent: Agent,
    address: SocketAddr,
}

/// Each resource in the cloud, by its id or its name.
pub type Inventory = BTreeSet<(Resource, String)>;

/// The kinds of resource that CAPA makes for an AWSCluster and its machines. Network interfaces are
/// left out: AWS deletes them with what they belong to, and moto does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter)]
pub enum Resource {
    Instance,
    Volume,
    Secret,
    Vpc,
    Subnet,
    RouteTable,
    InternetGateway,
    NatGateway,
    SecurityGroup,
    ElasticIp,
    ClassicLoadBalancer,
    LoadBalancer,
    TargetGroup,
    Bucket,
}

impl Moto {
    pub fn start(plane: &ControlPlane) -> Result<(Self, Server)> {
        require_loopback_only(PROGRAM)?;
        let address = free_address()?;
        let mut command = plane.client(PROGRAM);
        command
            .env("AWS_EC2_METADATA_DISABLED", "true")
            .arg(format!("--host={}", address.ip()))
            .arg(format!("--port={}", address.port()));
        let mut server = Server::start(&mut command, &plane.folder)?;
        server.wait_until(|| Ok(TcpStream::connect(address)?))?;
        let config = Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false);
        let agent = config.build().into();
        Ok((Self { agent, address }, server))
    }

    /// Sends a request, of whose URI only the path and the query count.
    pub fn send(&self, mut request: Request<Vec<u8>>) -> Result<Response<String>> {
        let path = request.uri().path_and_query().context("no path")?;
        *request.uri_mut() = format!("http://{}{path}", self.address).parse()?;
        let (head, mut body) = self.agent.run(request)?.into_parts();
        Ok(Response::from_parts(head, body.read_to_string()?))
    }

    /// Calls EC2. The `action` is followed by its parameters, as in a URL.
    pub fn ec2(&self, action: &str) -> Result<String> {
        self.query("ec2", "2016-11-15", action)
    }

    pub fn inventory(&self) -> Result<Inventory> {
        let mut inventory = Inventory::new();
        for resource in Resource::iter() {
            inventory.extend(self.list(resource)?.into_iter().map(|id| (resource, id)));
        }
        Ok(inventory)
    }

    fn list(&self, resource: Resource) -> Result<Vec<String>> {
        let elb = |version, action| self.query("elasticloadbalancing", version, action);
        let only = |action, filter, value| {
            self.ec2(&format!(
                "{action}&Filter.1.Name={filter}&Filter.1.Value.1={value}"
            ))
        };
        let (answer, tag) = match resource {
            Resource::Instance => (
                only("DescribeInstances", "instance-state-name", "running"),
                "instanceId",
            ),
            Resource::Volume => (self.ec2("DescribeVolumes"), "volumeId"),
            Resource::Secret => return self.secrets(),
            Resource::Vpc => (self.ec2("DescribeVpcs"), "vpcId"),
            Resource::Subnet => (self.ec2("DescribeSubnets"), "subnetId"),
            Resource::RouteTable => (self.ec2("DescribeRouteTables"), "routeTableId"),
            Resource::InternetGateway => {
                (self.ec2("DescribeInternetGateways"), "internetGatewayId")
            }
            Resource::NatGateway => (
                only("DescribeNatGateways", "state", "available"),
                "natGatewayId",
            ),
            Resource::SecurityGroup => (self.ec2("DescribeSecurityGroups"), "groupId"),
            Resource::ElasticIp => (self.ec2("DescribeAddresses"), "allocationId"),
            Resource::ClassicLoadBalancer => (
                elb("2012-06-01", "DescribeLoadBalancers"),
                "LoadBalancerName",
            ),
            Resource::LoadBalancer => (
                elb("2015-12-01", "DescribeLoadBalancers"),
                "LoadBalancerName",
            ),
            Resource::TargetGroup => (elb("2015-12-01", "DescribeTargetGroups"), "TargetGroupName"),
            Resource::Bucket => (self.call("s3", Request::get("/"), ""), "Name"),
        };
        Ok(elements(&answer?, tag))
    }

    fn secrets(&self) -> Result<Vec<String>> {
        let request = Request::post("/")
            .header("Content-Type", "application/x-amz-json-1.1")
            .header("X-Amz-Target", "secretsmanager.ListSecrets");
        let answer: Value = serde_json::from_str(&self.call("secretsmanager", request, "{}")?)?;
        let secrets = items(&answer["SecretList"]).iter();
        Ok(secrets
            .map(|secret| text(&secret["Name"]).to_owned())
            .collect())
    }

    fn query(&self, service: &str, version: &str, action: &str) -> Result<String> {
        let request =
            Request::post("/").header("Content-Type", "application/x-www-form-urlencoded");
        self.call(
            service,
            request,
            &format!("Version={version}&Action={action}"),
        )
    }

    fn call(
        &self,
        service: &str,
        request: ureq::http::request::Builder,
        body: &str,
    ) -> Result<String> {
        // moto checks no signature, and reads only the region and the service from this header.
        let authorization = format!(
            "AWS4-HMAC-SHA256 Credential=test/20260101/{REGION}/{service}/aws4_request, Signature=0"
        );
        let answer = self.send(
            request
                .header("Authorization", authorization)
                .body(body.into())?,
        )?;
        ensure!(
            answer.status().is_success(),
            "{service} {body}: {}",
            answer.body()
        );
        Ok(answer.into_body())
    }
}

/// The text of each element with this tag, in one of moto's answers.
pub fn elements(xml: &str, tag: &str) -> Vec<String> {
    let start = format!("<{tag}>");
    let rests = xml.split(&start).skip(1);
    rests
        .filter_map(|rest| Some(rest.split_once('<')?.0.to_owned()))
        .collect()
}
