//! One request: its timeout, the retries that the API server asks for, and its failure in words.

use std::error::Error;
use std::fmt;
use std::time::Duration;

use fleetwarden_manifests::text::printable;
use http::header::{ACCEPT, CONTENT_TYPE, RETRY_AFTER};
use http::{Method, Request, Response, StatusCode};
use kube::client::AuthError::{AuthExecParse, AuthExecRun};
use kube::client::Body;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::time::{Instant, sleep, timeout};

use super::{Cluster, MAX_CONCURRENT_REQUESTS};

pub const JSON: &str = "application/json";

/// The number of retries that client-go makes.
const MAX_RETRIES: usize = 10;

/// Why a request has no answer that can be used.
#[derive(Debug)]
pub enum Failure {
    /// The server's status and message.
    Refused(StatusCode, String),
    Other(String),
}

impl Failure {
    pub fn is(&self, status: StatusCode) -> bool {
        matches!(self, Self::Refused(found, _) if *found == status)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(StatusCode::UNAUTHORIZED, _) => {
                f.write_str("the server does not accept the credentials (401 Unauthorized). They may have expired: log in again")
            }
            Self::Refused(StatusCode::FORBIDDEN, message) => match message.split_once("User \"").and_then(|(_, rest)| rest.split_once('"')) {
                // The rest repeats the kind, and would keep equal failures apart.
                Some((user, _)) => write!(f, "it is forbidden to {user}"),
                None => write!(f, "it is forbidden: {message}"),
            },
            Self::Refused(status, message) => write!(f, "the server answers {status}: {message}"),
            Self::Other(cause) => f.write_str(cause),
        }
    }
}

impl Cluster {
    pub(super) async fn get<T: DeserializeOwned>(
        &self,
        path: &str,
        accept: &str,
    ) -> Result<T, Failure> {
        let answer = self.send(Method::GET, path, accept, String::new()).await?;
        if !answer.status().is_success() {
            return Err(refusal(&answer));
        }
        // serde's message could quote a value.
        serde_json::from_slice(answer.body()).map_err(|error| {
            Failure::Other(format!(
                "the answer of {} is not what Kubernetes sends, at byte {}",
                self.server,
                error.column()
            ))
        })
    }

    /// Sends a write. A refusal of the object is an answer, and no failure.
    pub(super) async fn write(
        &self,
        method: Method,
        path: &str,
        object: &Value,
    ) -> Result<Response<Vec<u8>>, Failure> {
        let answer = self.send(method, path, JSON, object.to_string()).await?;
        match answer.status() {
            StatusCode::UNAUTHORIZED | StatusCode::TOO_MANY_REQUESTS => Err(refusal(&answer)),
            _ => Ok(answer),
        }
    }

    async fn send(
        &self,
        method: Method,
        path: &str,
        accept: &str,
        body: String,
    ) -> Result<Response<Vec<u8>>, Failure> {
        let (start, mut retries) = (Instant::now(), 0);
        loop {
            let request = Request::builder()
                .method(&method)
                .uri(path)
                .header(ACCEPT, accept)
                .header(CONTENT_TYPE, JSON);
            let request = request.body(Body::from(body.clone().into_bytes()));
            let request = request.map_err(|error| Failure::Other(error.to_string()))?;
            let sent = Instant::now();
            let answer = self.send_once(request).await;
            self.log(&method, path, answer.as_ref().ok(), sent.elapsed());
            let answer = answer?;
            match retry_delay(&answer).filter(|delay| {
                retries < MAX_RETRIES && start.elapsed().saturating_add(*delay) < self.timeout
            }) {
                Some(delay) => sleep(delay).await,
                None => return Ok(answer),
            }
            retries += 1;
        }
    }

    /// No header and no body is logged, since those hold the credentials and the Secrets.
    fn log(&self, method: &Method, path: &str, answer: Option<&Response<Vec<u8>>>, time: Duration) {
        tracing::debug!(
            "{}: {method} {}: {} in {} ms",
            printable(&self.log_name),
            printable(&without_continue_token(path)),
            answer.map_or("no answer".to_owned(), |answer| answer.status().to_string()),
            time.as_millis()
        );
    }

    async fn send_once(&self, request: Request<Body>) -> Result<Response<Vec<u8>>, Failure> {
        let stalled = || {
            let time = humantime::format_duration(self.timeout);
            Failure::Other(format!(
                "{} timed out: no answer in {time}. Try a longer --request-timeout",
                self.server
            ))
        };
        // A server that has stopped answering is not asked again. Otherwise each of a hundred kinds
        // would time out in turn.
        if self.consecutive_timeouts.get() >= MAX_CONCURRENT_REQUESTS {
            return Err(stalled());
        }
        let exchange = async {
            let (head, body) = self.client.send(request).await?.into_parts();
            Ok(Response::from_parts(
                head,
                body.collect_bytes().await?.into(),
            ))
        };
        let answer: Result<kube::Result<_>, _> = timeout(self.timeout, exchange).await;
        self.consecutive_timeouts.set(if answer.is_ok() {
            0
        } else {
            self.consecutive_timeouts.get() + 1
        });
        answer.map_err(|_| stalled())?.map_err(|error| {
            Failure::Other(format!(
                "cannot reach {}: {}",
                self.server,
                describe(&error)
            ))
        })
    }
}

/// Hides the token of a list's next page, which is the last parameter.
fn without_continue_token(path: &str) -> String {
    match path.split_once("&continue=") {
        Some((first_page, _)) => format!("{first_page}&continue=***"),
        None => path.to_owned(),
    }
}

/// How long to wait before asking again, if the server wants that.
fn retry_delay(answer: &Response<Vec<u8>>) -> Option<Duration> {
    let seconds = answer
        .headers()
        .get(RETRY_AFTER)
        .and_then(|header| header.to_str().ok()?.parse().ok());
    match answer.status() {
        StatusCode::TOO_MANY_REQUESTS => Some(Duration::from_secs(seconds.unwrap_or(1))),
        status => seconds
            .filter(|_| status.is_server_error())
            .map(Duration::from_secs),
    }
}

fn refusal(answer: &Response<Vec<u8>>) -> Failure {
    let status: Value = serde_json::from_slice(answer.body()).unwrap_or_default();
    let text = String::from_utf8_lossy(answer.body());
    let message =
        fleetwarden_rules::shorten(status["message"].as_str().unwrap_or(&text).trim(), 500);
    Failure::Refused(answer.status(), message.into_owned())
}

/// The cause at the end of the chain. A failed exec plugin's output may hold a token, and is left out.
pub fn describe(error: &kube::Error) -> String {
    let chain = || std::iter::successors(Some(error as &dyn Error), |error| (*error).source());
    match chain().find_map(|error| error.downcast_ref()) {
        Some(AuthExecRun { out, .. }) => {
            let stderr = String::from_utf8_lossy(&out.stderr);
            format!(
                "the kubeconfig's exec plugin failed ({}) {}",
                out.status,
                stderr.trim()
            )
            .trim_end()
            .into()
        }
        Some(AuthExecParse(_)) => "the kubeconfig's exec plugin printed no ExecCredential".into(),
        Some(other) => other.to_string(),
        None => chain().last().map(ToString::to_string).unwrap_or_default(),
    }
}
