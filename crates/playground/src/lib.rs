//! The playground's way into the checker: text in, JSON out. tsify writes the JSON's TypeScript
//! types into the module's bindings.

mod answers;
mod budget;
mod deletion;
mod drains;
mod outcome;
mod share;
#[cfg(test)]
mod tests;
mod values;

use fleetwarden_check::{Clock, Config};
use fleetwarden_manifests::Reader;
use fleetwarden_rules::Timestamp;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::outcome::{PageProblem, PageReport, Pane};

/// Judges `input` as `fleetwarden check` does, with `settings` for `--config` and `now`, unless it
/// is empty, for `--now`. `present` is the browser's clock, in Unix seconds.
#[wasm_bindgen]
pub fn check(input: &str, settings: &str, now: &str, present: u32) -> String {
    let mut outcome = match (Config::read(settings.as_bytes()), clock(now, present)) {
        (Ok(config), Ok(clock)) => judge(input, &config, clock),
        (config, clock) => {
            let settings = config.err().map(PageProblem::in_settings);
            PageReport::refused(settings.into_iter().chain(clock.err()).collect())
        }
    };
    outcome.verdict = outcome.conclude();
    // Only a map with keys that are not strings could fail, and an outcome has none.
    serde_json::to_string(&outcome).unwrap_or_default()
}

/// Returns `input` and `settings` without their Secrets, for a share link, and what was `leftOut`.
#[wasm_bindgen]
pub fn share(input: &str, settings: &str) -> String {
    serde_json::to_string(&share::fields(input, settings)).unwrap_or_default()
}

/// Decodes a file as `fleetwarden check` does. Returns nothing if the file is not text.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Option<String> {
    fleetwarden_manifests::decode(bytes).ok()
}

fn clock(now: &str, present: u32) -> Result<Clock, PageProblem> {
    match now.trim() {
        "" => Ok(Clock::Present(Timestamp::from_unix(present.into()))),
        now => {
            (now.parse().map(Clock::Chosen)).map_err(|error| PageProblem::in_pane(Pane::Now, error))
        }
    }
}

fn judge(input: &str, config: &Config, clock: Clock) -> PageReport {
    let mut reader = Reader::new("default");
    // An empty editor is how the page starts, so it is not an error.
    if !input.trim().is_empty() {
        reader.add("input", input.as_bytes());
    }
    let inputs = reader.finish();
    let mut report = fleetwarden_check::check(&inputs, config, clock);
    report.add_config_warnings(config, clock);
    let latest = inputs.latest_versions();
    let answers = answers::of(&inputs, clock);
    let mut outcome = PageReport {
        budgets: budget::pictures(&latest, config, &report.findings, answers.drains.as_ref()),
        deletions: deletion::pictures(&latest, config, &report.findings),
        answers: answers.cards,
        has_settings: !config.is_default(),
        judged_at: clock.chosen().map(|time| time.to_string()),
        ..PageReport::of(report, config)
    };
    match values::for_chart(config) {
        Ok(values) => outcome.chart_values = Some(values),
        Err(error) => outcome
            .problems
            .push(PageProblem::in_pane(Pane::Settings, error)),
    }
    outcome
}
