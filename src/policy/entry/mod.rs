//! The two operations of a module, from the bytes that Kubewarden sends to its answer.

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::finding::Finding;
use super::settings::{Settings, slips};
use super::verdict::{self, Verdict};
use super::world::World;
use super::{Policy, ReadRaw, Rules};
use crate::admission::request::{Operation, Phase, Request};
use crate::admission::response::Response;
use crate::value::invalid::Invalid;
use crate::value::json::{self, Json};

/// Kubewarden's answer to `validate_settings`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SettingsResponse {
    /// Whether the policy can run with these settings.
    pub valid: bool,
    /// The place and the cause, when it cannot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

/// Answers `validate_settings`, whose payload is the bare settings.
pub fn validate_settings<P: Policy>(payload: &[u8]) -> SettingsResponse {
    let error = utf8(payload).and_then(Settings::load::<P>).err();
    SettingsResponse {
        valid: error.is_none(),
        message: error.map(|error| verdict::printable(&error.to_string(), 2048)),
    }
}

/// Answers `validate`, whose payload is `{"request": ..., "settings": ...}`.
pub fn validate<P: Policy>(payload: &[u8], world: &dyn World) -> Response {
    match verdict::<P>(payload, world) {
        Ok(verdict) => verdict.response(),
        Err(error) => Response::unreadable(&error),
    }
}

#[derive(Deserialize)]
struct Payload<'a, R> {
    request: Option<R>,
    #[serde(borrow, default)]
    settings: Json<'a>,
}

/// The request, and the settings as they are written.
fn read_payload(
    payload: &[u8],
    read_raw: Option<ReadRaw>,
) -> Result<(Request<'_>, Json<'_>), Invalid> {
    let payload = utf8(payload)?;
    let (request, settings) = match read_raw {
        Some(read) => json::from_str(payload)
            .map(|Payload { request, settings }| (request.map(read), settings)),
        None => json::from_str(payload)
            .map(|Payload { request, settings }| (request.map(Request::new), settings)),
    }?;
    let request = request.ok_or_else(|| Invalid::required("request"))?;
    Ok((request.map_err(|error| error.within("request"))?, settings))
}

fn verdict<P: Rules>(payload: &[u8], world: &dyn World) -> Result<Verdict, Invalid> {
    let (request, written) = read_payload(payload, P::READ_RAW)?;
    let mut settings = Settings::read(written).map_err(|error| error.within("settings"))?;
    slips::narrow::<P>(&mut settings, written);
    Ok(admit::<P>(&request, &settings, world))
}

fn utf8(payload: &[u8]) -> Result<&str, Invalid> {
    str::from_utf8(payload).map_err(|error| {
        let at = error.valid_up_to();
        Invalid::new(format!("the input is not UTF-8 at byte {at}"))
    })
}

pub(crate) fn admit<P: Rules>(
    request: &Request<'_>,
    settings: &Settings<P::Settings>,
    world: &dyn World,
) -> Verdict {
    let mut verdict = Verdict::default();
    let common = &settings.common;
    if request.operation == Operation::Connect
        || common.exempts(None, &request.object, request, world)
    {
        return verdict;
    }
    for fault in P::judge(request, settings, world) {
        let Some(finding) = common.weigh::<P>(fault, request, world) else {
            continue;
        };
        if finding.is_waived() {
            verdict.waived_by = request.user.as_ref().map(|user| user.name.to_string());
        }
        verdict.inconclusive |=
            request.phase == Phase::Audit && finding.rule == Finding::LOOKUP_FAILED;
        verdict.findings.push(finding);
    }
    verdict
}
