//! An HTTPS server, for a webhook or for any routes.

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;

use anyhow::Result;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, Uri};
use axum::{Json, Router};
use axum_server::accept::NoDelayAcceptor;
use axum_server::tls_rustls::RustlsConfig;
use serde_json::Value;
use tokio::runtime::Runtime;
use tokio::task::block_in_place;

use crate::rig::{Certificate, free_address};

/// Answers a path and a body. An error is sent with status 500.
type Handler = dyn Fn(&str, &Value) -> Result<Value> + Send + Sync;

/// A server that stops answering when dropped.
pub struct Https {
    pub address: SocketAddr,
    _runtime: Runtime,
}

impl Https {
    /// Starts a webhook: JSON in, JSON out.
    pub fn start(certificate: &Certificate, handler: Arc<Handler>) -> Result<Self> {
        let routes = Router::new()
            .fallback(answer)
            .layer(DefaultBodyLimit::disable())
            .with_state(handler);
        Self::serve(certificate, routes)
    }

    pub fn serve(certificate: &Certificate, routes: Router) -> Result<Self> {
        let address = free_address()?;
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let runtime = Runtime::new()?;
        let server = runtime.block_on(async {
            let tls = RustlsConfig::from_pem_file(&certificate.file, &certificate.key_file).await?;
            axum_server::from_tcp_rustls(listener, tls)
        })?;
        let server = server.map(|tls| tls.acceptor(NoDelayAcceptor));
        runtime.spawn(server.serve(routes.into_make_service()));
        Ok(Self {
            address,
            _runtime: runtime,
        })
    }
}

async fn answer(
    State(handler): State<Arc<Handler>>,
    uri: Uri,
    body: Bytes,
) -> Result<Json<Value>, (StatusCode, String)> {
    // A handler runs a module, which may wait for a look-up.
    block_in_place(|| handler(uri.path(), &serde_json::from_slice(&body)?))
        .map(Json)
        .map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}")))
}
