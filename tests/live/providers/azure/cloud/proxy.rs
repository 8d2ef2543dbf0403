//! An HTTPS proxy whose every tunnel ends at one local server. CAPZ has no setting for Azure's
//! addresses, but it honours `HTTPS_PROXY`.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};

use anyhow::Result;

use crate::rig::{Route, free_address, splice};

pub struct Proxy {
    pub address: SocketAddr,
    _route: Route,
}

impl Proxy {
    pub fn start(server: SocketAddr) -> Result<Self> {
        let address = free_address()?;
        let route = Route::listen(address, move |client| tunnel(client, server))?;
        Ok(Self {
            address,
            _route: route,
        })
    }
}

/// Accepts a `CONNECT`. The client sends nothing more until then, so the buffer loses nothing.
fn tunnel(mut client: TcpStream, server: SocketAddr) -> io::Result<()> {
    for line in BufReader::new(&client).lines() {
        if line?.is_empty() {
            break;
        }
    }
    client.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
    splice(client, server)
}
