//! Takes out of a report what it must not repeat: long values, and those from Secrets.

use fleetwarden_manifests::text::cut_long_values;
use fleetwarden_manifests::{Location, Reason};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::shorten_middle;

use super::{Change, Quote, Report};

const MAX_SNIPPET_LEN: usize = 16_000;
/// A condition's message has at most 32 KiB.
const MAX_QUOTE_LEN: usize = 40_000;

impl Report {
    /// Hides these values wherever they stand, as when a chart has put one into a name.
    pub fn hide(&mut self, secrets: &[String]) {
        let hide = |text: &mut String| *text = hidden(std::mem::take(text), secrets);
        self.edit_values(&hide);
        for deployed in &mut self.deployed {
            deployed.secrets.extend_from_slice(secrets);
        }
        self.findings
            .iter_mut()
            .flat_map(|finding| &mut finding.snippet)
            .for_each(hide);
    }

    pub(super) fn cut_long_values(&mut self) {
        let quotes = self.findings.iter().map(|finding| {
            (finding.quote == Quote::Message)
                .then(|| shorten_middle(&finding.cause, MAX_QUOTE_LEN).into_owned())
        });
        let quotes = Vec::from_iter(quotes);
        self.edit_values(&cut_long_values);
        for (finding, quote) in self.findings.iter_mut().zip(quotes) {
            if let Some(whole) = quote {
                finding.cause = whole;
            }
            // A snippet that was cut would be wrong, so a long one is dropped.
            finding
                .snippet
                .take_if(|snippet| snippet.len() > MAX_SNIPPET_LEN);
        }
    }

    /// Edits each text that can hold a value of the input, except for snippets.
    pub(super) fn edit_values(&mut self, edit: &dyn Fn(&mut String)) {
        for finding in &mut self.findings {
            let words = [&mut finding.cause, &mut finding.fix]
                .into_iter()
                .chain(&mut finding.fix_if_deployed)
                .chain(&mut finding.state);
            words
                .chain(names(&mut finding.object))
                .chain(rendered(&mut finding.location))
                .for_each(edit);
        }
        let changes = self.changes.iter_mut().flatten();
        changes.flat_map(Change::texts).for_each(edit);
        self.problems
            .iter_mut()
            .for_each(|problem| edit(&mut problem.cause));
        for unjudged in &mut self.unjudged {
            names(&mut unjudged.object).into_iter().for_each(edit);
            match &mut unjudged.reason {
                Reason::Other(text)
                | Reason::Unrendered(text)
                | Reason::Unread(text)
                | Reason::UnknownValue(text)
                | Reason::Placeholder(text)
                | Reason::UnknownRole(text) => edit(text),
                Reason::Lacks(other) => names(other).into_iter().for_each(edit),
                _ => {}
            }
        }
    }
}

/// `text`, with stars for each of these values.
pub fn hidden(text: String, secrets: &[String]) -> String {
    secrets
        .iter()
        .fold(text, |text, secret| text.replace(secret, "***"))
}

fn names(object: &mut ObjectId) -> [&mut String; 3] {
    [&mut object.kind, &mut object.namespace, &mut object.name]
}

fn rendered(location: &mut Location) -> Option<&mut String> {
    location.excerpt.as_mut()?.rendered.as_mut()
}
