//! Cuts the long values in a report, so that its size does not follow theirs.

use fleetwarden_rules::shorten;

use super::{Location, Reason, Report};
use crate::ObjectId;

/// Longer than any name that Kubernetes takes, with its namespace.
const LONGEST_WORD: usize = 400;
const LONGEST_SENTENCE: usize = 2_000;
const LONGEST_SNIPPET: usize = 16_000;

impl Report {
    pub(super) fn cut_long_values(&mut self) {
        for finding in &mut self.findings {
            cut(&mut finding.cause);
            cut(&mut finding.fix);
            finding.state.iter_mut().for_each(cut);
            // Part of one would be wrong.
            finding.snippet.take_if(|it| it.len() > LONGEST_SNIPPET);
            cut_subject(&mut finding.object, &mut finding.location);
        }
        for unjudged in &mut self.unjudged {
            cut_subject(&mut unjudged.object, &mut unjudged.location);
            match &mut unjudged.reason {
                Reason::Other(text) | Reason::Placeholder(text) | Reason::UnknownRole(text) => {
                    cut(text)
                }
                Reason::Lacks(other, command) => {
                    cut_subject(other, &mut unjudged.location);
                    cut(command);
                }
                _ => {}
            }
        }
    }
}

pub(super) fn cut(text: &mut String) {
    if text.len() > LONGEST_WORD {
        let words = text.split(' ').take(LONGEST_SENTENCE);
        let words = Vec::from_iter(words.map(|word| shorten(word, LONGEST_WORD)));
        *text = shorten(&words.join(" "), LONGEST_SENTENCE).into_owned();
    }
}

fn cut_subject(object: &mut ObjectId, location: &mut Location) {
    let rendered = location.excerpt.iter_mut().flat_map(|it| &mut it.rendered);
    let names = [&mut object.kind, &mut object.namespace, &mut object.name];
    names.into_iter().chain(rendered).for_each(cut);
}
