//! Entra ID's client credentials flow, as AzureAD/microsoft-authentication-library-for-go asks for
//! it in `apps/internal/oauth`.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::json;

use super::{Account, CLIENT_ID, CLIENT_SECRET, Fault, TENANT, refusal};

pub const HOST: &str = "login.microsoftonline.com";
pub const TOKEN: &str = "made-up-token";

/// The library reuses no token that has under five minutes left. So a deleted application shows at
/// the next call, and not an hour later.
const TOKEN_SECONDS: u32 = 120;

pub fn routes() -> Router<Account> {
    let configuration_path = format!("/{TENANT}/v2.0/.well-known/openid-configuration");
    let token_path = format!("/{TENANT}/oauth2/v2.0/token");
    let instance = Json(json!({
        "tenant_discovery_endpoint": format!("https://{HOST}{configuration_path}"),
        "metadata": [{"preferred_network": HOST, "preferred_cache": HOST, "aliases": [HOST]}],
    }));
    let configuration = Json(json!({
        "issuer": format!("https://{HOST}/{TENANT}/v2.0"),
        "authorization_endpoint": format!("https://{HOST}/{TENANT}/oauth2/v2.0/authorize"),
        "token_endpoint": format!("https://{HOST}{token_path}"),
    }));
    Router::new()
        .route("/common/discovery/instance", get(instance))
        .route(&configuration_path, get(configuration))
        .route(&token_path, post(token))
}

async fn token(State(account): State<Account>, form: String) -> Response {
    let has = |key, value| (form.split('&')).any(|pair| pair.split_once('=') == Some((key, value)));
    if !has("client_id", CLIENT_ID) || account.has(&Fault::ApplicationDeleted) {
        let cause = format!("The directory has no application with the identifier '{CLIENT_ID}'.");
        return error(
            StatusCode::BAD_REQUEST,
            "unauthorized_client",
            700_016,
            &cause,
        );
    }
    if !has("client_secret", CLIENT_SECRET) {
        let cause = "The secret is not this application's.";
        return error(StatusCode::UNAUTHORIZED, "invalid_client", 7_000_215, cause);
    }
    let token = json!({"token_type": "Bearer", "access_token": TOKEN, "expires_in": TOKEN_SECONDS});
    Json(token).into_response()
}

/// An error with Entra ID's own codes. Each has a new trace ID, so no two messages are equal.
fn error(status: StatusCode, error: &str, code: u32, cause: &str) -> Response {
    let trace = format!("{:032x}", fastrand::u128(..));
    let description = format!("AADSTS{code}: {cause} Trace ID: {trace}");
    let body = json!({
        "error": error, "error_description": description, "error_codes": [code], "trace_id": trace,
    });
    refusal(status, body)
}
