//! What a share link may hold.

use std::error::Error;

use fleetwarden_check::Config;
use fleetwarden_manifests::text::count;
use fleetwarden_manifests::{Shareable, has_commented_secret, without_secrets};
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
    /// A sentence on each sort of thing that the texts lack.
    left_out: Vec<String>,
}

pub fn fields(input: &str, settings: &str) -> ShareReply {
    match texts(input, settings) {
        Ok(texts) => ShareReply::Shared(texts),
        Err(error) => ShareReply::Failed {
            failure: error.to_string(),
        },
    }
}

fn texts(input: &str, settings: &str) -> Result<SharedTexts, Box<dyn Error>> {
    let input = without_secrets(input)?;
    let mut left_out = omissions(&input, "input");
    let settings = match Config::read(settings.as_bytes()) {
        Ok(config) if has_commented_secret(settings) => {
            left_out.push("The settings' comments were left out, since they hold a Secret.".into());
            let written = config.written().as_object().filter(|keys| !keys.is_empty());
            written
                .map(serde_saphyr::to_string)
                .transpose()?
                .unwrap_or_default()
        }
        Ok(_) => settings.to_owned(),
        // A manifest may have been dropped on the wrong pane.
        Err(_) => {
            let misplaced = without_secrets(settings)?;
            left_out.extend(omissions(&misplaced, "settings"));
            misplaced.text
        }
    };
    Ok(SharedTexts {
        input: input.text,
        settings,
        left_out,
    })
}

fn omissions(shared: &Shareable, pane: &str) -> Vec<String> {
    let secrets = (shared.secrets > 0).then(|| format!("Secrets were left out of the {pane}."));
    let unread = (shared.unread > 0).then(|| {
        format!(
            "The link lacks {} of the {pane} that cannot be read and may be a Secret.",
            count(shared.unread, "document")
        )
    });
    secrets.into_iter().chain(unread).collect()
}
