//! Just enough of an HTTPS server for a webhook: JSON in, JSON out, a thread for each connection.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use anyhow::{Context, Result, ensure};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::Value;

use crate::rig::{Certificate, free_address};

/// Answers a path and a body. An error is sent with status 500.
type Handler = dyn Fn(&str, &Value) -> Result<Value> + Send + Sync;

/// Answers nothing more once dropped.
pub struct Https {
    pub address: SocketAddr,
    stopped: Arc<AtomicBool>,
}

impl Https {
    pub fn start(certificate: &Certificate, handler: Arc<Handler>) -> Result<Self> {
        let chain = vec![CertificateDer::from_pem_file(&certificate.file)?];
        let key = PrivateKeyDer::from_pem_file(&certificate.key_file)?;
        let provider = CryptoProvider::get_default().context("no TLS provider")?;
        let tls = Arc::new(
            ServerConfig::builder_with_provider(Arc::clone(provider))
                .with_safe_default_protocol_versions()?
                .with_no_client_auth()
                .with_single_cert(chain, key)?,
        );
        let address = free_address()?;
        let listener = TcpListener::bind(address)?;
        let server = Self {
            address,
            stopped: Arc::default(),
        };
        let stopped = Arc::clone(&server.stopped);
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                if stopped.load(Ordering::SeqCst) {
                    break;
                }
                let (tls, handler, stopped) =
                    (Arc::clone(&tls), Arc::clone(&handler), Arc::clone(&stopped));
                // Every connection ends in an error, when its client hangs up.
                thread::spawn(move || serve(socket, tls, &*handler, &stopped).ok());
            }
        });
        Ok(server)
    }
}

impl Drop for Https {
    fn drop(&mut self) {
        self.stopped.store(true, Ordering::SeqCst);
        // Wakes the listener, which then closes.
        TcpStream::connect(self.address).ok();
    }
}

fn serve(
    socket: TcpStream,
    tls: Arc<ServerConfig>,
    handler: &Handler,
    stopped: &AtomicBool,
) -> Result<()> {
    socket.set_nodelay(true)?;
    let mut stream = BufReader::new(StreamOwned::new(ServerConnection::new(tls)?, socket));
    loop {
        let (path, body) = read_request(&mut stream)?;
        ensure!(!stopped.load(Ordering::SeqCst), "the server has stopped");
        let (status, body) = match handler(&path, &body) {
            Ok(answer) => ("200 OK", answer.to_string()),
            Err(error) => ("500 Internal Server Error", format!("{error:#}")),
        };
        let length = body.len();
        let reply = format!(
            "HTTP/1.1 {status}\r\nContent-Type: application/json\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        stream.get_mut().write_all(reply.as_bytes())?;
        stream.get_mut().flush()?;
    }
}

/// A request's path, without the query, and its body.
fn read_request(stream: &mut impl BufRead) -> Result<(String, Value)> {
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        ensure!(
            stream.read_until(b'\n', &mut head)? > 0,
            "the client hung up"
        );
    }
    let mut headers = [httparse::EMPTY_HEADER; 32];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head)?;
    let length = request
        .headers
        .iter()
        .find(|it| it.name.eq_ignore_ascii_case("content-length"));
    let length = str::from_utf8(length.context("no Content-Length")?.value)?.parse()?;
    let path = request
        .path
        .and_then(|it| it.split('?').next())
        .unwrap_or_default();
    let mut body = Vec::new();
    stream.take(length).read_to_end(&mut body)?;
    Ok((path.to_owned(), serde_json::from_slice(&body)?))
}
