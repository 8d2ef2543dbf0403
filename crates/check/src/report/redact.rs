//! Takes out of a report what it must not repeat: long values, and those from Secrets.

use fleetwarden_manifests::text::cut_long_values;
use fleetwarden_manifests::{Location, Reason};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::shorten_middle;

use super::{Quote, Report};

const LONGEST_SNIPPET: usize = 16_000;
/// A condition's message has at most 32 KiB.
const LONGEST_QUOTE: usize = 40_000;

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
            .flat_map(|it| &mut it.snippet)
            .for_each(hide);
    }

    pub(super) fn cut_long_values(&mut self) {
        let quotes = self.findings.iter().map(|it| {
            (it.quote == Quote::Message)
                .then(|| shorten_middle(&it.cause, LONGEST_QUOTE).into_owned())
        });
        let quotes = Vec::from_iter(quotes);
        self.edit_values(&cut_long_values);
        for (finding, quote) in self.findings.iter_mut().zip(quotes) {
            if let Some(whole) = quote {
                finding.cause = whole;
            }
            // Part of one would be wrong.
            finding.snippet.take_if(|it| it.len() > LONGEST_SNIPPET);
        }
    }

    /// Edits each text that can hold a value of the input, but for snippets.
    fn edit_values(&mut self, edit: &dyn Fn(&mut String)) {
        for finding in &mut self.findings {
            let words = [&mut finding.cause, &mut finding.fix]
                .into_iter()
                .chain(&mut finding.state);
            words
                .chain(names(&mut finding.object))
                .chain(rendered(&mut finding.location))
                .for_each(edit);
        }
        self.problems.iter_mut().for_each(|it| edit(&mut it.cause));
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
