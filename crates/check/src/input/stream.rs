//! Reads an input as it comes, so that the dump of a whole cluster takes a fraction of its size.

use std::io::{self, BufRead, Cursor, Read};

use super::{Inputs, Role};
use crate::read::{self, Piece, Share};

/// From this size on, kubectl's `List` is read an item at a time.
pub const LARGE_INPUT_BYTES: u64 = 32 << 20;

impl Inputs {
    /// As [`Self::add_found`] for a file with a `role`, and as [`Self::add`] for one with none. Tells
    /// whether it was used. After an error, some of its objects may have been added.
    pub fn add_stream(
        &mut self,
        name: &str,
        mut source: impl BufRead,
        role: Option<Role>,
    ) -> io::Result<bool> {
        let mut start = Vec::new();
        (source.by_ref().take(LARGE_INPUT_BYTES)).read_to_end(&mut start)?;
        if (start.len() as u64) < LARGE_INPUT_BYTES {
            return Ok(self.add_piece(name, Piece::whole(&start), role));
        }
        self.add_in_pieces(name, Cursor::new(start).chain(source), role)
    }

    pub(super) fn add_in_pieces(
        &mut self,
        name: &str,
        source: impl BufRead,
        role: Option<Role>,
    ) -> io::Result<bool> {
        let mut is_used = false;
        read::cut(source, |piece| {
            let known = self.problems.len();
            is_used |= self.add_piece(name, piece, role);
            // A broken frame may be a dump that was cut short, and what is lost may be anything.
            if let (Share::Frame, Some(problem)) = (piece.share, self.problems.get(known)) {
                self.doubts.add_unread(None, problem);
            }
            !self.has_stopped
        })?;
        Ok(is_used)
    }

    /// Adds an object of a live cluster, given as its text, as if that were a file of this name.
    pub(crate) fn add_stored(&mut self, name: &str, text: &str) {
        let piece = Piece {
            share: Share::Item,
            ..Piece::whole(text.as_bytes())
        };
        self.add_piece(name, piece, None);
    }

    fn add_piece(&mut self, name: &str, piece: Piece<'_>, role: Option<Role>) -> bool {
        match role {
            Some(role) => self.add_found_piece(name, piece, role),
            None => {
                self.add_named_piece(name, piece);
                true
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use fleetwarden_rules::Timestamp;
    use serde_json::{Value, json};

    use crate::input::Bulk;
    use crate::read::MAX_PACKED_BYTES;
    use crate::{Clock, Colour, Config, Inputs, Report};

    /// A rule of the user's own that reads the pods' spec.
    const ON_IMAGES: &str = "policies: {name-pattern: {rules: [{id: account, kinds: [apps/Deployment], field: spec.template.spec.serviceAccountName, pattern: 'team-.*'}]}}";

    fn objects() -> Vec<Value> {
        let labels = json!({"app": "web"});
        let pods = json!({"serviceAccountName": "web", "containers": [{"name": "é", "args": ["},\n- apiVersion: v1\n"]}]});
        let deployment = |name: &str, replicas: Value| json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name, "namespace": name}, "spec": {"replicas": replicas, "selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pods}}});
        vec![
            deployment("web", 2.into()),
            json!({"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "metadata": {"name": "web", "namespace": "web"}, "spec": {"maxUnavailable": 0, "selector": {"matchLabels": labels}}}),
            json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "key"}, "data": {"key": "hunter2"}}),
            json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "test", "namespace": "web", "labels": labels}, "spec": {"restartPolicy": "Never"}}),
            deployment("bare", 2.into()),
            deployment("typo", "2".into()),
        ]
    }

    fn as_json(items: &[Value]) -> String {
        let list = json!({"apiVersion": "v1", "items": items, "kind": "List"});
        format!("{list:#}\n")
    }

    fn as_yaml(items: &[Value]) -> String {
        let items = items.iter().map(|item| {
            let lines = serde_saphyr::to_string(item).unwrap();
            format!("- {}\n", lines.trim_end().replace('\n', "\n  "))
        });
        let items = String::from_iter(items);
        format!("apiVersion: v1\nitems:\n{items}kind: List\nmetadata: {{}}\n")
    }

    fn in_pieces(text: &str, config: &Config) -> Inputs {
        let mut inputs = Inputs::new("shop");
        inputs.bulk = Some(Bulk::under(config));
        inputs.add_in_pieces("dump", text.as_bytes(), None).unwrap();
        inputs
    }

    fn check(inputs: &Inputs, config: &Config) -> Report {
        inputs.check(config, Clock::Present(Timestamp::from_unix(0)))
    }

    #[test]
    fn a_list_in_pieces_gets_the_report_of_the_whole() {
        let objects = objects();
        let (json, yaml) = (as_json(&objects), as_yaml(&objects));
        let (first, rest) = objects.split_at(2);
        // An item that starts with another key ends the cutting, and the frame takes the rest.
        let odd = json!({"a": 1, "apiVersion": "v1", "kind": "Service", "metadata": {"name": "a"}});
        let mixed = [first, &[odd], rest].concat();
        let texts = [
            json.replace('\n', "\r\n"),
            yaml.replace('\n', "\r\n"),
            as_json(first) + &as_json(rest),
            format!("---\n{}---\n{}", as_yaml(first), as_yaml(rest)),
            format!("{}\n---\n{}---\n{}", first[0], as_yaml(rest), first[1]),
            as_json(&mixed),
            as_yaml(&mixed),
            json,
            yaml,
        ];
        for settings in ["", ON_IMAGES] {
            let config = Config::read(settings.as_bytes()).unwrap();
            for text in &texts {
                let mut whole = Inputs::new("shop");
                whole.add("dump", text.as_bytes());
                let pieces = in_pieces(text, &config);
                assert!(pieces.packed_bytes > 0, "{text}");
                let [whole, pieces] = [whole, pieces].map(|inputs| check(&inputs, &config));
                let mut rules = pieces.findings.iter().map(|finding| &finding.rule);
                assert_eq!(rules.any(|rule| rule == "account"), !settings.is_empty());
                assert!(pieces.findings.len() > 1);
                assert_eq!(pieces.to_json(), whole.to_json(), "{text}");
                assert_eq!(pieces.to_text(Colour::Off), whole.to_text(Colour::Off));
            }
        }
    }

    #[test]
    fn a_dump_that_is_cut_short_is_an_error_and_no_budget_is_missed_in_it() {
        let config = Config::read(b"").unwrap();
        for text in [as_json(&objects()[..2]), as_yaml(&objects()[..2])] {
            assert!(in_pieces(&text, &config).problems.is_empty());
            let closing = text.rfind("kind").unwrap();
            for end in (0..closing).filter(|end| text.is_char_boundary(*end)) {
                let start = &text[..end];
                let report = check(&in_pieces(start, &config), &config);
                assert!(!report.problems.is_empty(), "{start}");
                let mut rules = report.findings.iter().map(|finding| &finding.rule);
                assert!(!rules.any(|rule| rule == "missing-budget"), "{start}");
            }
        }
    }

    #[test]
    fn an_item_is_held_without_its_bulk_and_has_a_limit_of_its_own() {
        let (config, text) = (Config::read(b"").unwrap(), as_yaml(&objects()));
        let mut inputs = in_pieces(&text, &config);
        assert!(!inputs.manifests[0].json.contains("containers"));
        assert!(inputs.load.0 < 100, "only the frame counts as a file");
        inputs.packed_bytes = MAX_PACKED_BYTES;
        inputs.add_in_pieces("more", text.as_bytes(), None).unwrap();
        assert_eq!(inputs.problems.len(), 1);
        assert!(inputs.problems[0].cause.contains("1 GiB"));
    }
}
