//! An API server of a few lines, on loopback, whose answers a test chooses.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::thread;

use axum::extract::Request;
use axum::response::Response;
use serde_json::{Value, json};

/// Starts a server that lives as long as the process, and gives its URL. It never answers a request
/// for which `answer` gives nothing.
pub fn start(
    answer: impl Fn(&Request) -> Option<Response> + Send + Sync + 'static,
) -> std::io::Result<String> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    listener.set_nonblocking(true)?;
    let url = format!("http://{}", listener.local_addr()?);
    let answer = Arc::new(answer);
    let router =
        axum::Router::new().fallback(async move |request: Request| match answer(&request) {
            Some(response) => response,
            None => std::future::pending().await,
        });
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    thread::spawn(move || {
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await
        })
    });
    Ok(url)
}

/// A kubeconfig with one context, `test`.
pub fn kubeconfig(cluster: &Value, user: &Value) -> String {
    let config = json!({
        "apiVersion": "v1", "kind": "Config", "current-context": "test",
        "clusters": [{"name": "test", "cluster": cluster}],
        "users": [{"name": "test", "user": user}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
    });
    config.to_string()
}

/// The number in a request's `continue`, which is how many items came before.
pub fn offset(request: &Request) -> usize {
    let token = request
        .uri()
        .query()
        .and_then(|url| url.split_once("continue="));
    token.and_then(|(_, token)| token.parse().ok()).unwrap_or(0)
}
