//! Resource Manager's REST API, with the paths, statuses and error codes that the clients
//! `armcompute`, `armnetwork` and `armresources` of Azure/azure-sdk-for-go expect.

use axum::extract::{Path, Request, State};
use axum::http::StatusCode;
use axum::http::header::AUTHORIZATION;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};

use super::inventory::{Change, OperationId, group_id};
use super::{
    Account, CLIENT_ID, Fault, Resource, ResourceType, SUBSCRIPTION, VM_SIZE, login, refusal,
};

pub const HOST: &str = "management.azure.com";

pub fn routes(account: &Account) -> Router<Account> {
    let resource = group_id() + "/providers/{provider}/{type_}/{name}";
    let tags_path = format!("{resource}/providers/Microsoft.Resources/tags/default");
    Router::new()
        .route(&compute_path("skus"), get(skus))
        .route(&compute_path("operations/{operation}"), get(operation))
        .route(&resource, get(read).put(create).delete(delete))
        .route(&tags_path, get(tags))
        .route_layer(middleware::from_fn_with_state(account.clone(), authorize))
}

fn compute_path(rest: &str) -> String {
    format!("/subscriptions/{SUBSCRIPTION}/providers/Microsoft.Compute/{rest}")
}

async fn authorize(State(account): State<Account>, request: Request, next: Next) -> Response {
    let bearer = format!("Bearer {}", login::TOKEN);
    if (request.headers().get(AUTHORIZATION)).is_none_or(|given| *given != bearer) {
        let body = error("InvalidAuthenticationToken", "The token is not valid.");
        return refusal(StatusCode::UNAUTHORIZED, body);
    }
    if account.has(&Fault::RightsLost) {
        let (method, scope) = (request.method(), request.uri().path());
        let message = format!("The client '{CLIENT_ID}' may not {method} the scope '{scope}'.");
        return refusal(
            StatusCode::FORBIDDEN,
            error("AuthorizationFailed", &message),
        );
    }
    next.run(request).await
}

async fn skus() -> Json<Value> {
    let capability = |name, value| json!({"name": name, "value": value});
    Json(json!({"value": [
        {"resourceType": "virtualMachines", "name": VM_SIZE,
         "capabilities": [capability("vCPUs", "4"), capability("MemoryGB", "16"),
                          capability("CpuArchitectureType", "x64")]},
        {"resourceType": "availabilitySets", "name": "Aligned",
         "capabilities": [capability("MaximumPlatformFaultDomainCount", "3")]},
    ]}))
}

async fn operation(State(account): State<Account>, Path(id): Path<OperationId>) -> Json<Value> {
    let is_running = account.lock().inventory.is_running(id);
    Json(json!({"status": if is_running { "InProgress" } else { "Succeeded" }}))
}

async fn read(State(account): State<Account>, Path(resource): Path<Resource>) -> Response {
    let body = account.lock().inventory.get(&resource);
    body.map_or_else(|| not_found(&resource), |body| Json(body).into_response())
}

async fn tags(State(account): State<Account>, Path(resource): Path<Resource>) -> Response {
    let body = account.lock().inventory.get(&resource);
    let tags = |body: Value| Json(json!({"properties": {"tags": body["tags"]}})).into_response();
    body.map_or_else(|| not_found(&resource), tags)
}

async fn create(
    State(account): State<Account>,
    Path(resource): Path<Resource>,
    Json(body): Json<Value>,
) -> Response {
    let inventory = &mut account.lock().inventory;
    let operation = inventory.put(&resource, body);
    let status = match resource.type_ {
        ResourceType::AvailabilitySet => StatusCode::OK,
        _ => StatusCode::CREATED,
    };
    let body = Json(inventory.get(&resource));
    (status, operation.map(polling_header), body).into_response()
}

async fn delete(State(account): State<Account>, Path(resource): Path<Resource>) -> Response {
    if account.has(&Fault::Locked(resource.clone())) {
        let message = format!("A lock on '{}' forbids its deletion.", resource.id());
        return refusal(StatusCode::CONFLICT, error("ScopeLocked", &message));
    }
    let inventory = &mut account.lock().inventory;
    if inventory.get(&resource).is_none() {
        return StatusCode::NO_CONTENT.into_response();
    }
    match inventory.start(&resource, Change::Deleting) {
        Some(operation) => (StatusCode::ACCEPTED, polling_header(operation)).into_response(),
        None => StatusCode::OK.into_response(),
    }
}

fn polling_header(operation: OperationId) -> [(&'static str, String); 1] {
    let path = compute_path(&format!("operations/{operation}"));
    [("azure-asyncoperation", format!("https://{HOST}{path}"))]
}

fn not_found(resource: &Resource) -> Response {
    let message = format!("'{}' does not exist.", resource.id());
    (
        StatusCode::NOT_FOUND,
        Json(error("ResourceNotFound", &message)),
    )
        .into_response()
}

fn error(code: &str, message: &str) -> Value {
    json!({"error": {"code": code, "message": message}})
}
