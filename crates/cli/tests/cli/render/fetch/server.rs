//! A server on loopback for charts, files and Git repositories.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use crate::Folder;

/// Serves a folder. A file `NAME.redirect` holds the URL to which `NAME` has moved.
pub struct Server {
    pub url: String,
    pub files: Folder,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            files: Folder::with(&[]),
            requests: Arc::default(),
        };
        let (root, requests) = (server.files.0.path().to_owned(), server.requests.clone());
        thread::spawn(move || {
            for stream in listener.incoming() {
                answer(stream.unwrap(), &root, &requests);
            }
        });
        server
    }

    /// The paths that were asked for since the last call. A TLS handshake counts as `tls`.
    pub fn asked(&self) -> Vec<String> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }
}

fn answer(mut stream: TcpStream, root: &Path, requests: &Mutex<Vec<String>>) {
    const TLS_HANDSHAKE: u8 = 0x16;
    let mut reader = BufReader::new(&stream);
    if reader.fill_buf().unwrap().starts_with(&[TLS_HANDSHAKE]) {
        return requests.lock().unwrap().push("tls".to_owned());
    }
    let lines = reader.by_ref().lines().map(Result::unwrap);
    let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
    let length = head
        .iter()
        .find_map(|line| line.strip_prefix("Content-Length: "));
    let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut body).unwrap();
    let path = head[0].split([' ', '?']).nth(1).unwrap()[1..].to_owned();
    requests.lock().unwrap().push(path.clone());

    let repository = |suffix| path.strip_suffix(suffix).map(|name| root.join(name));
    let (head, content) = if let Ok(url) = fs::read_to_string(root.join(path.clone() + ".redirect"))
    {
        (format!("302 Found\r\nLocation: {url}"), Vec::new())
    } else if let Some(repository) = repository("/info/refs").filter(|path| path.is_dir()) {
        let head = "200 OK\r\nContent-Type: application/x-git-upload-pack-advertisement";
        let references = upload_pack(&repository, &["--advertise-refs"], &[]);
        let service = b"001e# service=git-upload-pack\n0000";
        (head.to_owned(), [&service[..], &references].concat())
    } else if let Some(repository) = repository("/git-upload-pack") {
        ("200 OK".to_owned(), upload_pack(&repository, &[], &body))
    } else if let Ok(content) = fs::read(root.join(&path)) {
        ("200 OK".to_owned(), content)
    } else {
        ("404 Not Found".to_owned(), Vec::new())
    };
    let head = format!(
        "HTTP/1.0 {head}\r\nContent-Length: {}\r\n\r\n",
        content.len()
    );
    stream
        .write_all(&[head.as_bytes(), &content].concat())
        .unwrap();
}

fn upload_pack(repository: &Path, flags: &[&str], request: &[u8]) -> Vec<u8> {
    let mut git = Command::new("git");
    git.args(["upload-pack", "--stateless-rpc"])
        .args(flags)
        .arg(repository);
    let git = git.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = git.stderr(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(request).unwrap();
    child.wait_with_output().unwrap().stdout
}
