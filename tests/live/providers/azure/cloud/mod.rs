//! A stand-in for Azure's public cloud: Entra ID, and the part of Resource Manager that an
//! AzureMachine needs.

mod inventory;
mod login;
mod proxy;
mod resource_manager;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use axum::extract::State;
use axum::http::{Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use serde_json::Value;
use tokio::task::block_in_place;

use self::inventory::Inventory;
pub use self::inventory::{Resource, ResourceType};
use self::proxy::Proxy;
use crate::kubewarden::Https;
use crate::rig::Certificate;

pub const TENANT: &str = "11111111-1111-1111-1111-111111111111";
pub const SUBSCRIPTION: &str = "22222222-2222-2222-2222-222222222222";
pub const CLIENT_ID: &str = "33333333-3333-3333-3333-333333333333";
pub const CLIENT_SECRET: &str = "made-up";
pub const RESOURCE_GROUP: &str = "east-managed";
pub const VM_SIZE: &str = "Standard_D4s_v5";

/// How long a refusal takes. CAPZ retries a failed deletion with no pause, so this sets its pace.
const REFUSAL_LATENCY: Duration = Duration::from_millis(500);

/// A reason for Azure to refuse.
#[derive(Clone, PartialEq, Eq)]
pub enum Fault {
    /// The service principal can log in, and has no role.
    RightsLost,
    /// The service principal's application was deleted from the directory.
    ApplicationDeleted,
    /// A resource has a `CanNotDelete` lock.
    Locked(Resource),
}

/// The cloud, which stops answering when dropped.
pub struct Cloud {
    account: Account,
    certificate: Certificate,
    proxy: Proxy,
    _server: Https,
}

/// The state that the server's handlers and the test share.
#[derive(Clone, Default)]
struct Account(Arc<Mutex<AccountState>>);

#[derive(Default)]
struct AccountState {
    inventory: Inventory,
    fault: Option<Fault>,
    /// The requests for which the stand-in has no answer.
    unanswered: BTreeSet<String>,
}

impl Account {
    fn lock(&self) -> MutexGuard<'_, AccountState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn has(&self, fault: &Fault) -> bool {
        self.lock().fault.as_ref() == Some(fault)
    }
}

impl Cloud {
    pub fn start(folder: &Path) -> Result<Self> {
        let hosts = [login::HOST, resource_manager::HOST];
        let folder = folder.join("azure");
        fs::create_dir_all(&folder)?;
        let certificate = Certificate::create_for(&folder, &hosts.map(String::from))?;
        let account = Account::default();
        let routes = Router::new()
            .merge(login::routes())
            .merge(resource_manager::routes(&account))
            .method_not_allowed_fallback(unanswered)
            .fallback(unanswered)
            .with_state(account.clone());
        let server = Https::serve(&certificate, routes)?;
        Ok(Self {
            account,
            certificate,
            proxy: Proxy::start(server.address)?,
            _server: server,
        })
    }

    /// Sends all of a Go program's HTTPS here, but for that to loopback.
    pub fn intercept(&self, command: &mut Command) {
        command
            .env("HTTPS_PROXY", format!("http://{}", self.proxy.address))
            .env("SSL_CERT_FILE", &self.certificate.file);
    }

    pub fn inject(&self, fault: Fault) {
        self.account.lock().fault = Some(fault);
    }

    pub fn repair(&self) {
        self.account.lock().fault = None;
    }

    /// The resources that exist now.
    pub fn resources(&self) -> BTreeSet<Resource> {
        self.account.lock().inventory.resources()
    }

    /// Deletes a resource at once, as a person might in the portal.
    pub fn remove(&self, resource: &Resource) {
        self.account.lock().inventory.remove(resource);
    }

    /// Requires that the stand-in knew each request that it got.
    pub fn has_answered_everything(&self) -> Result<()> {
        let unanswered = &self.account.lock().unanswered;
        ensure!(unanswered.is_empty(), "no answer for {unanswered:#?}");
        Ok(())
    }
}

async fn unanswered(State(account): State<Account>, method: Method, uri: Uri) -> StatusCode {
    let request = format!("{method} {}", uri.path());
    account.lock().unanswered.insert(request);
    StatusCode::NOT_IMPLEMENTED
}

fn refusal(status: StatusCode, body: Value) -> Response {
    block_in_place(|| thread::sleep(REFUSAL_LATENCY));
    (status, Json(body)).into_response()
}
