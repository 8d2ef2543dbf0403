//! What a share link may hold.

use fleetwarden_check::Config;
use fleetwarden_manifests::{ReadError, without_secrets};
use serde::Serialize;

/// The two editors' texts without any Secret, or why there are none.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum ShareReply {
    Shared(SharedTexts),
    Failed { failure: String },
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SharedTexts {
    input: String,
    settings: String,
    /// Whether a Secret was taken out.
    left_out: bool,
}

pub fn fields(input: &str, settings: &str) -> ShareReply {
    match texts(input, settings) {
        Ok(texts) => ShareReply::Shared(texts),
        Err(error) => ShareReply::Failed {
            failure: error.to_string(),
        },
    }
}

fn texts(input: &str, settings: &str) -> Result<SharedTexts, ReadError> {
    let input = without_secrets(input)?;
    // A manifest may have been dropped on the wrong pane.
    let misplaced = Config::read(settings.as_bytes()).is_err();
    let misplaced = misplaced.then(|| without_secrets(settings)).transpose()?;
    Ok(SharedTexts {
        left_out: input.left_out
            || misplaced
                .as_ref()
                .is_some_and(|misplaced| misplaced.left_out),
        input: input.text,
        settings: misplaced.map_or_else(|| settings.to_owned(), |misplaced| misplaced.text),
    })
}
