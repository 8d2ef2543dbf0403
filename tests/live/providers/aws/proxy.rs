//! The proxy between the manager and moto. It injects faults, and records the names that it passes on.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::{AUTHORIZATION, CONNECTION, CONTENT_LENGTH, EXPECT, TRANSFER_ENCODING};
use axum::http::request::Parts;
use axum::http::{Method, Request, Response, StatusCode};
use serde_json::json;
use tokio::runtime::Runtime;
use tokio::task::block_in_place;

use super::moto::{Moto, elements};
use crate::rig::free_address;

/// The parameters that name a new resource, after the action that has each.
const NAMES: [(&str, &str); 4] = [
    ("CreateLoadBalancer", "Name"),
    ("CreateLoadBalancer", "LoadBalancerName"),
    ("CreateTargetGroup", "Name"),
    ("CreateSecurityGroup", "GroupName"),
];

const NO_TARGET_GROUPS: &str = "<DescribeTargetGroupsResponse><DescribeTargetGroupsResult>\
    <TargetGroups/></DescribeTargetGroupsResult></DescribeTargetGroupsResponse>";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// The access key is no longer valid, for any call.
    Revoked,
    /// The identity may do everything but terminate an instance.
    MayNotTerminate,
    /// Every call to EC2 is over the account's limit.
    Throttled,
    /// EC2 no longer lists any instance, as it does an hour after a termination.
    InstancesForgotten,
}

/// A running proxy, which stops when dropped.
pub struct Proxy {
    pub address: SocketAddr,
    shared: Arc<Shared>,
    _runtime: Runtime,
}

struct Shared {
    moto: Moto,
    fault: Mutex<Option<Fault>>,
    /// Each action that made a named resource, with that name.
    names: Mutex<BTreeSet<(String, String)>>,
}

/// One call to AWS.
struct Call {
    service: String,
    action: String,
    parameters: BTreeMap<String, String>,
}

/// An error as AWS gives it: its status, its code and its message.
struct Error(u16, &'static str, String);

impl Proxy {
    pub fn start(moto: Moto) -> Result<Self> {
        let address = free_address()?;
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let shared = Arc::new(Shared {
            moto,
            fault: Mutex::default(),
            names: Mutex::default(),
        });
        let routes = Router::new()
            .fallback(serve)
            .with_state(Arc::clone(&shared));
        let runtime = Runtime::new()?;
        let server = runtime.block_on(async { axum_server::from_tcp(listener) })?;
        runtime.spawn(server.serve(routes.into_make_service()));
        Ok(Self {
            address,
            shared,
            _runtime: runtime,
        })
    }

    pub fn inject(&self, fault: Fault) {
        *lock(&self.shared.fault) = Some(fault);
    }

    pub fn recover(&self) {
        *lock(&self.shared.fault) = None;
    }

    /// The names that were sent since this was last called, each after its action.
    pub fn take_names(&self) -> BTreeSet<(String, String)> {
        std::mem::take(&mut lock(&self.shared.names))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

async fn serve(
    State(shared): State<Arc<Shared>>,
    head: Parts,
    body: Bytes,
) -> Result<Response<String>, (StatusCode, String)> {
    block_in_place(|| shared.answer(head, &body))
        .map_err(|error| (StatusCode::BAD_GATEWAY, format!("{error:#}")))
}

impl Shared {
    fn answer(&self, head: Parts, body: &[u8]) -> Result<Response<String>> {
        let call = Call::read(&head, body);
        let injected = lock(&self.fault).and_then(|fault| fault.error(&call));
        if let Some(error) = injected.or(self.dependency_violation(&call)?) {
            return error.answer_to(&call);
        }
        lock(&self.names).extend(call.name(&head));
        self.forward(&call, head, body.into())
    }

    /// Passes a call on to moto, and makes up for two ways in which moto differs from AWS.
    fn forward(&self, call: &Call, mut head: Parts, mut body: Vec<u8>) -> Result<Response<String>> {
        // moto has no default for an endpoint's type, and cannot delete one that lacks it.
        if call.action == "CreateVpcEndpoint" && !call.parameters.contains_key("VpcEndpointType") {
            body.extend(b"&VpcEndpointType=Gateway");
        }
        for stale in [CONTENT_LENGTH, EXPECT] {
            head.headers.remove(stale);
        }
        let mut answer = self.moto.send(Request::from_parts(head, body))?;
        // For a load balancer with no target group, AWS gives an empty list, and moto an error.
        if call.action == "DescribeTargetGroups"
            && call.parameters.contains_key("LoadBalancerArn")
            && answer.body().contains("TargetGroupNotFound")
        {
            return Ok(Response::new(NO_TARGET_GROUPS.to_owned()));
        }
        for hop_by_hop in [CONNECTION, TRANSFER_ENCODING] {
            answer.headers_mut().remove(hop_by_hop);
        }
        Ok(answer)
    }

    /// EC2 keeps a VPC that has any security group but its default one. moto lacks that rule.
    fn dependency_violation(&self, call: &Call) -> Result<Option<Error>> {
        let Some(vpc) = call
            .parameters
            .get("VpcId")
            .filter(|_| call.action == "DeleteVpc")
        else {
            return Ok(None);
        };
        let groups = self.moto.ec2(&format!(
            "DescribeSecurityGroups&Filter.1.Name=vpc-id&Filter.1.Value.1={vpc}"
        ))?;
        let is_used = elements(&groups, "groupName")
            .iter()
            .any(|name| name != "default");
        let message = format!("The vpc '{vpc}' has dependencies and cannot be deleted.");
        Ok(is_used.then_some(Error(400, "DependencyViolation", message)))
    }
}

impl Call {
    fn read(head: &Parts, body: &[u8]) -> Self {
        let parameters: BTreeMap<_, _> = form_urlencoded::parse(body).into_owned().collect();
        let signature = head
            .headers
            .get(AUTHORIZATION)
            .and_then(|value| value.to_str().ok());
        // The signature's scope is `key/date/region/service/aws4_request`.
        let service = signature.and_then(|signature| signature.split('/').nth(3));
        Self {
            service: service.unwrap_or_default().to_owned(),
            action: parameters.get("Action").cloned().unwrap_or_default(),
            parameters,
        }
    }

    /// The action and the name, if the call makes a named resource.
    fn name(&self, head: &Parts) -> Option<(String, String)> {
        let path = head.uri.path().trim_matches('/');
        if self.service == "s3" && head.method == Method::PUT && !path.contains('/') {
            return Some(("CreateBucket".to_owned(), path.to_owned()));
        }
        let mut keys = NAMES.iter().filter(|(action, _)| *action == self.action);
        let name = keys.find_map(|(_, key)| self.parameters.get(*key))?;
        Some((self.action.clone(), name.clone()))
    }
}

impl Fault {
    /// Each service has its own code for the same fault.
    fn error(self, call: &Call) -> Option<Error> {
        let invalid = "The security token included in the request is invalid.";
        let (status, code, message) = match (self, call.service.as_str(), call.action.as_str()) {
            (Self::Revoked, "ec2", _) => (
                401,
                "AuthFailure",
                "AWS was not able to validate the provided access credentials",
            ),
            (Self::Revoked, "s3", _) => {
                (403, "InvalidAccessKeyId", "The access key does not exist.")
            }
            (Self::Revoked, "secretsmanager" | "tagging", _) => {
                (400, "UnrecognizedClientException", invalid)
            }
            (Self::Revoked, ..) => (403, "InvalidClientTokenId", invalid),
            (Self::MayNotTerminate, _, "TerminateInstances") => (
                403,
                "UnauthorizedOperation",
                "You are not authorized to perform this operation.",
            ),
            (Self::Throttled, "ec2", _) => (503, "RequestLimitExceeded", "Request limit exceeded."),
            (Self::InstancesForgotten, _, "DescribeInstances")
                if call.parameters.contains_key("InstanceId.1") =>
            {
                (
                    400,
                    "InvalidInstanceID.NotFound",
                    "The instance ID does not exist",
                )
            }
            _ => return None,
        };
        Some(Error(status, code, message.to_owned()))
    }
}

impl Error {
    /// The error in the protocol of the call's service.
    fn answer_to(self, call: &Call) -> Result<Response<String>> {
        let Self(status, code, message) = self;
        let error = format!("<Error><Code>{code}</Code><Message>{message}</Message></Error>");
        let body = match call.service.as_str() {
            "ec2" => format!("<Response><Errors>{error}</Errors></Response>"),
            "s3" => error,
            "secretsmanager" | "tagging" => json!({"__type": code, "message": message}).to_string(),
            _ => format!("<ErrorResponse>{error}</ErrorResponse>"),
        };
        Ok(Response::builder().status(status).body(body)?)
    }
}
