//! A blocking JSON client for the API server and the webhook.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use ureq::Agent;
use ureq::http::{Method, Request};
use ureq::tls::{self, TlsConfig};

use super::certificate::Certificate;
use super::wait::PATIENCE;

/// A connection pool, and the credentials of one user.
#[derive(Clone)]
pub struct Api {
    agent: Agent,
    pub url: String,
    token: String,
    impersonated: Option<String>,
    /// The discovery document of each API version that was asked for.
    discovered: Arc<Mutex<HashMap<String, Value>>>,
}

/// An answer of any status.
pub struct Reply {
    pub code: u16,
    pub body: String,
}

impl Api {
    pub fn new(address: SocketAddr, certificate: &Certificate, token: &str) -> Result<Self> {
        let trusted = tls::Certificate::from_pem(certificate.pem.as_bytes())?;
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().root_certs([trusted].into()).build())
            .proxy(None)
            .user_agent("live-tests")
            .http_status_as_error(false)
            .max_idle_connections_per_host(8)
            .timeout_recv_response(Some(PATIENCE));
        Ok(Self {
            agent: config.build().into(),
            url: format!("https://{address}"),
            token: token.to_owned(),
            impersonated: None,
            discovered: Arc::default(),
        })
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self {
            token: token.to_owned(),
            ..self.clone()
        }
    }

    pub fn impersonating(&self, user: &str) -> Self {
        Self {
            impersonated: Some(user.to_owned()),
            ..self.clone()
        }
    }

    pub fn send(&self, method: Method, path: &str, body: Option<&Value>) -> Result<Reply> {
        self.send_as(content_type(&method), method, path, body)
    }

    pub fn send_as(
        &self,
        content_type: &str,
        method: Method,
        path: &str,
        body: Option<&Value>,
    ) -> Result<Reply> {
        self.run(self.request(content_type, method, path, body)?)
    }

    /// The round trip of a request that must succeed, without writing or parsing any JSON.
    pub fn time(&self, method: Method, path: &str, body: &Value) -> Result<Duration> {
        let request = self.request(content_type(&method), method.clone(), path, Some(body))?;
        let start = Instant::now();
        let Reply { code, body } = self.run(request)?;
        let time = start.elapsed();
        ensure!(code < 300, "{method} {path} gave {code}: {body}");
        Ok(time)
    }

    fn request(
        &self,
        content_type: &str,
        method: Method,
        path: &str,
        body: Option<&Value>,
    ) -> Result<Request<String>> {
        let mut request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.url))
            .header("Authorization", format!("Bearer {}", self.token))
            .header("Content-Type", content_type);
        if let Some(user) = &self.impersonated {
            request = request.header("Impersonate-User", user);
        }
        Ok(request.body(body.map(Value::to_string).unwrap_or_default())?)
    }

    fn run(&self, request: Request<String>) -> Result<Reply> {
        let what = format!("{} {}", request.method(), request.uri());
        let mut response = self.agent.run(request).context(what)?;
        Ok(Reply {
            code: response.status().as_u16(),
            body: response.body_mut().with_config().read_to_string()?,
        })
    }

    /// The JSON of an answer that must be a success.
    pub fn call(&self, method: Method, path: &str, body: Option<&Value>) -> Result<Value> {
        let Reply { code, body } = self.send(method.clone(), path, body)?;
        ensure!(code < 300, "{method} {path} gave {code}: {body}");
        Ok(serde_json::from_str(&body)?)
    }

    pub fn get(&self, path: &str) -> Result<Value> {
        self.call(Method::GET, path, None)
    }

    pub fn post(&self, path: &str, body: &Value) -> Result<Value> {
        self.call(Method::POST, path, Some(body))
    }

    pub fn create(&self, object: &Value) -> Result<Value> {
        self.post(&self.collection_of(object)?, object)
    }

    /// The objects of a kind in all namespaces.
    pub fn list(&self, api_version: &str, kind: &str) -> Result<Vec<Value>> {
        self.list_in(api_version, kind, "")
    }

    /// The objects of a kind in one namespace.
    pub fn list_in(&self, api_version: &str, kind: &str, namespace: &str) -> Result<Vec<Value>> {
        let mut list = self.get(&self.collection(api_version, kind, namespace)?)?;
        let mut objects: Vec<Value> = serde_json::from_value(list["items"].take())?;
        for object in &mut objects {
            object["apiVersion"] = api_version.into();
            object["kind"] = kind.into();
        }
        Ok(objects)
    }

    /// Discovery's entry for a kind, if the server has it.
    pub fn resource(&self, api_version: &str, kind: &str) -> Result<Option<Value>> {
        let find = |document: &Value| {
            let mut resources = items(&document["resources"]).iter();
            let found = resources.find(|resource| {
                resource["kind"] == kind && !text(&resource["name"]).contains('/')
            });
            found.cloned()
        };
        let mut discovered = (self.discovered.lock()).unwrap_or_else(PoisonError::into_inner);
        if let Some(resource) = discovered.get(api_version).and_then(find) {
            return Ok(Some(resource));
        }
        let Reply { code, body } = self.send(Method::GET, &prefix(api_version), None)?;
        if code == 404 {
            return Ok(None);
        }
        ensure!(code == 200, "discovering {api_version} gave {code}: {body}");
        let document = serde_json::from_str(&body)?;
        let resource = find(&document);
        discovered.insert(api_version.to_owned(), document);
        Ok(resource)
    }

    /// The path of a kind's objects in one namespace, or in all if that is empty.
    pub fn collection(&self, api_version: &str, kind: &str, namespace: &str) -> Result<String> {
        let resource = self.resource(api_version, kind)?;
        let resource = resource.with_context(|| format!("{api_version} has no {kind}"))?;
        let (prefix, plural) = (prefix(api_version), text(&resource["name"]));
        Ok(match namespace {
            "" => format!("{prefix}/{plural}"),
            _ => format!("{prefix}/namespaces/{namespace}/{plural}"),
        })
    }

    pub fn path_of(&self, object: &Value) -> Result<String> {
        let name = text(&object["metadata"]["name"]);
        Ok(format!("{}/{name}", self.collection_of(object)?))
    }

    pub fn collection_of(&self, object: &Value) -> Result<String> {
        let namespace = text(&object["metadata"]["namespace"]);
        self.collection(
            text(&object["apiVersion"]),
            text(&object["kind"]),
            namespace,
        )
    }

    /// The names in a collection that a label selector picks, by the server's own matching.
    pub fn select(&self, collection: &str, selector: &Value) -> Result<Vec<String>> {
        if selector.is_null() {
            return Ok(Vec::new());
        }
        let list = self.get(&format!("{collection}?labelSelector={}", query(selector)))?;
        let names = items(&list["items"])
            .iter()
            .map(|object| &object["metadata"]["name"]);
        Ok(names.map(|name| text(name).to_owned()).collect())
    }
}

fn content_type(method: &Method) -> &'static str {
    match *method {
        Method::PATCH => "application/merge-patch+json",
        _ => "application/json",
    }
}

/// The path of an API version.
pub fn prefix(api_version: &str) -> String {
    let root = if api_version.contains('/') {
        "apis"
    } else {
        "api"
    };
    format!("/{root}/{api_version}")
}

/// A label selector as the value of a URL's parameter.
fn query(selector: &Value) -> String {
    let labels = selector["matchLabels"].as_object().into_iter().flatten();
    let labels = labels.map(|(key, value)| format!("{key}={}", text(value)));
    let expressions = items(&selector["matchExpressions"]).iter().map(|term| {
        let values: Vec<_> = items(&term["values"]).iter().map(text).collect();
        let key = text(&term["key"]);
        match text(&term["operator"]) {
            "Exists" => key.to_owned(),
            "DoesNotExist" => format!("!{key}"),
            operator => format!("{key}+{}+({})", operator.to_lowercase(), values.join(",")),
        }
    });
    labels.chain(expressions).collect::<Vec<_>>().join(",")
}

/// The text of a JSON string, or "" for a field that Kubernetes left out.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The items of a JSON array, or none for a field that Kubernetes left out.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
