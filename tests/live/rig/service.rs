//! A stand-in for kube-proxy, which forwards a Service's cluster IP on loopback to a process.

use std::io;
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};

use super::{Api, text};

/// A forwarded Service, whose address is freed when this is dropped.
pub struct Route {
    address: SocketAddr,
    stopped: Arc<AtomicBool>,
    listener: Option<JoinHandle<()>>,
}

impl Route {
    /// Passes connections to the Service's first port on to `backend`.
    pub fn new(api: &Api, namespace: &str, service: &str, backend: SocketAddr) -> Result<Self> {
        Self::of_port(api, namespace, service, 0, backend)
    }

    /// The same, for the port at this `index` of the Service's list.
    pub fn of_port(
        api: &Api,
        namespace: &str,
        service: &str,
        index: usize,
        backend: SocketAddr,
    ) -> Result<Self> {
        let path = format!("/api/v1/namespaces/{namespace}/services/{service}");
        let spec = api.get(&path)?["spec"].take();
        let address = format!(
            "{}:{}",
            text(&spec["clusterIP"]),
            spec["ports"][index]["port"]
        );
        let address = address.parse()?;
        Self::listen(address, move |client| splice(client, backend))
            .with_context(|| format!("cannot listen for the Service {service} on {address}"))
    }

    /// Gives each connection to `address` to `forward`.
    pub fn listen(
        address: SocketAddr,
        forward: impl Fn(TcpStream) -> io::Result<()> + Send + 'static,
    ) -> Result<Self> {
        let listener = TcpListener::bind(address)?;
        let stopped = Arc::new(AtomicBool::new(false));
        let is_stopped = Arc::clone(&stopped);
        let listener = thread::spawn(move || {
            let clients = listener.incoming().flatten();
            for client in clients.take_while(|_| !is_stopped.load(Ordering::SeqCst)) {
                // The client learns of a failure when its connection closes.
                forward(client).ok();
            }
        });
        Ok(Self {
            address,
            stopped,
            listener: Some(listener),
        })
    }
}

impl Drop for Route {
    fn drop(&mut self) {
        self.stopped.store(true, Ordering::SeqCst);
        // A connection wakes the listener, which then closes.
        TcpStream::connect(self.address).ok();
        self.listener.take().map(JoinHandle::join);
    }
}

/// Connects a client to `backend`, until either closes.
pub fn splice(client: TcpStream, backend: SocketAddr) -> io::Result<()> {
    let server = TcpStream::connect(backend)?;
    for (mut from, mut to) in [(client.try_clone()?, server.try_clone()?), (server, client)] {
        to.set_nodelay(true)?;
        thread::spawn(move || {
            io::copy(&mut from, &mut to).ok();
            to.shutdown(Shutdown::Both).ok();
        });
    }
    Ok(())
}
