//! Git repositories, and a server for them: `git http-backend` behind HTTPS on loopback.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, State};
use axum::http::request::Parts;
use axum::http::{Response, StatusCode};
use tokio::task::block_in_place;

use crate::kubewarden::Https;
use crate::rig::{ControlPlane, Ran};

/// A server that stops when dropped.
pub struct GitServer {
    folder: PathBuf,
    https: Https,
}

/// A work tree on the branch `main`, whose commits the server offers at once.
pub struct GitRepository {
    pub folder: PathBuf,
    pub url: String,
}

impl GitServer {
    pub fn start(plane: &ControlPlane) -> Result<Self> {
        let folder = plane.folder.join("git");
        let routes = Router::new()
            .fallback(answer)
            .layer(DefaultBodyLimit::disable())
            .with_state(folder.clone());
        Ok(Self {
            https: Https::serve(&plane.certificate, routes)?,
            folder,
        })
    }

    /// Makes an empty repository, whose `origin` is its own address.
    pub fn create(&self, name: &str) -> Result<GitRepository> {
        let repository = GitRepository {
            folder: self.folder.join("team").join(name),
            url: format!("https://{}/team/{name}", self.https.address),
        };
        fs::create_dir_all(&repository.folder)?;
        repository.git("init --initial-branch main")?;
        repository.git(&format!("remote add origin {}", repository.url))?;
        // Argo CD's hydrator pushes.
        repository.git("config http.receivepack true")?;
        Ok(repository)
    }
}

impl GitRepository {
    pub fn write(&self, path: &str, content: &str) -> Result<()> {
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().context("a file needs a folder")?)?;
        Ok(fs::write(path, content)?)
    }

    /// Commits the work tree, and gives the commit's id.
    pub fn commit(&self) -> Result<String> {
        self.git("add --all")?;
        self.git("-c user.name=a -c user.email=a@example.test commit --message change")?;
        Ok(self.git("rev-parse HEAD")?.trim().to_owned())
    }

    pub fn git(&self, words: &str) -> Result<String> {
        Ran::command(git().current_dir(&self.folder).args(words.split(' ')), "")?.succeeds()
    }
}

/// Git, with none of the user's settings.
fn git() -> Command {
    let mut git = Command::new("git");
    git.env_clear()
        .envs(env::var_os("PATH").map(|path| ("PATH", path)));
    git
}

async fn answer(
    State(folder): State<PathBuf>,
    request: Parts,
    body: Bytes,
) -> Result<Response<Body>, (StatusCode, String)> {
    block_in_place(|| run_backend(&folder, &request, &body))
        .map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}")))
}

/// Passes one request to the backend, which is a CGI program.
fn run_backend(folder: &Path, request: &Parts, body: &[u8]) -> Result<Response<Body>> {
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(body)?;
    stdin.rewind()?;
    let header = |name| request.headers.get(name)?.to_str().ok();
    let variables = [
        ("GIT_HTTP_EXPORT_ALL", Some("1")),
        ("REQUEST_METHOD", Some(request.method.as_str())),
        ("PATH_INFO", Some(request.uri.path())),
        ("QUERY_STRING", request.uri.query()),
        ("CONTENT_TYPE", header("content-type")),
        ("HTTP_CONTENT_ENCODING", header("content-encoding")),
    ];
    let variables = variables.into_iter();
    let mut head = git()
        .arg("http-backend")
        .env("GIT_PROJECT_ROOT", folder)
        .envs(variables.filter_map(|(name, value)| Some((name, value?))))
        .stdin(stdin)
        .output()?
        .stdout;
    let end = head.windows(4).position(|bytes| bytes == b"\r\n\r\n");
    let body = head.split_off(end.context("the backend sent no headers")? + 4);
    let head = String::from_utf8(head)?;
    let mut response = Response::builder();
    for (name, value) in head.lines().filter_map(|line| line.split_once(": ")) {
        response = match name {
            "Status" => response.status(value.split(' ').next().unwrap_or_default()),
            _ => response.header(name, value),
        };
    }
    Ok(response.body(body.into())?)
}
