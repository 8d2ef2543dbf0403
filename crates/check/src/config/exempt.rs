//! The exemptions that apply to every policy, and warnings for those that expire.

use fleetwarden_manifests::read::{Document, ErrorAt};
use fleetwarden_rules::{Deadline, Invalid, PolicyName, Span, Timestamp, glob, unknown};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

const EXPIRY_NOTICE: Span = Span::minutes(14 * 24 * 60);

/// An entry of `excludedNamespaces`, as the chart takes it.
#[derive(Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct NamespacePattern(String);

impl TryFrom<String> for NamespacePattern {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let name = text.strip_suffix('*').unwrap_or(&text);
        let is_name = !name.is_empty()
            && name
                .bytes()
                .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
        is_name
            .then_some(Self(text))
            .ok_or("excludedNamespaces: expected the name of a namespace, which may end in `*`")
    }
}

/// The top-level `exempt` and `excludedNamespaces`, which become entries of each policy's `exempt`.
pub(super) struct SharedExemptions {
    /// Each entry of `exempt`, with its offset in the file.
    entries: Vec<(Value, usize)>,
    excluded: Vec<NamespacePattern>,
    /// The rule ids of the policies that [`Self::added_to`] has seen.
    rule_ids: Vec<String>,
}

impl SharedExemptions {
    pub fn new(
        document: &Document,
        exempt: Vec<&RawValue>,
        excluded: Option<Vec<NamespacePattern>>,
    ) -> Result<Self, ErrorAt> {
        let entries = exempt.into_iter().enumerate().map(|(index, written)| {
            let (entry, offset): (Value, _) = (
                document.parse(written.get())?,
                document.source_of(written.get()),
            );
            // Every policy validates an entry in the same way, except for the names of its rules.
            let mut unnamed = entry.clone();
            let rules = unnamed
                .get_mut("rules")
                .and_then(Value::as_array_mut)
                .into_iter()
                .flatten();
            rules
                .filter(|rule| rule.is_string())
                .for_each(|rule| *rule = "*".into());
            PolicyName::validate_shared_exempt(&json!([unnamed])).map_err(|error| {
                ErrorAt::new(
                    offset,
                    error
                        .to_string()
                        .replacen("exempt[0]", &format!("exempt[{index}]"), 1),
                )
            })?;
            Ok((entry, offset))
        });
        Ok(Self {
            entries: entries.collect::<Result<_, _>>()?,
            excluded: excluded.unwrap_or_default(),
            rule_ids: Vec::new(),
        })
    }

    /// A policy's `settings` with the entries that concern it.
    pub fn added_to(&mut self, name: PolicyName, written: &str) -> Result<String, Invalid> {
        let is_empty = self.entries.is_empty() && self.excluded.is_empty();
        let (false, Ok(mut settings)) = (is_empty, serde_json::from_str::<Map<_, _>>(written))
        else {
            return Ok(written.to_owned());
        };
        // Turning waivers off needs an exemption, which may be one of those that are yet to be added.
        let mut with_waivers = settings.clone();
        with_waivers.remove("allowWaivers");
        let policy = name.load(&Value::from(with_waivers).to_string())?;
        let ids = Vec::from_iter(
            policy
                .explain()
                .into_iter()
                .chain(PolicyName::explain_common())
                .map(|explanation| explanation.rule),
        );
        // As in the chart, deletion protection holds in every namespace. Only an entry that names
        // one of its rules in full lifts it.
        let guards_deletion = name.registration().guard.is_some();
        let names = |rule: &Value, id: &String| match guards_deletion {
            true => rule == id,
            false => glob(rule.as_str().unwrap_or_default(), id),
        };
        let added = self.entries.iter().filter_map(|(entry, _)| {
            let mut entry = entry.clone();
            let Some(Value::Array(rules)) = entry.get_mut("rules") else {
                return (!guards_deletion).then_some(entry);
            };
            rules.retain(|rule| ids.iter().any(|id| names(rule, id)));
            (!rules.is_empty()).then_some(entry)
        });
        let is_excluding = !self.excluded.is_empty() && !guards_deletion;
        let added =
            Vec::from_iter(added.chain(is_excluding.then(|| json!({"namespaces": self.excluded}))));
        self.rule_ids.extend(ids);

        let own = settings.get("exempt").and_then(Value::as_array).cloned();
        settings.insert(
            "exempt".into(),
            [own.unwrap_or_default(), added].concat().into(),
        );
        Ok(Value::from(settings).to_string())
    }

    /// Fails if an entry names a rule that no policy has.
    pub fn finish(self) -> Result<(), ErrorAt> {
        let ids = Vec::from_iter(self.rule_ids.iter().map(String::as_str));
        for (index, (entry, offset)) in self.entries.iter().enumerate() {
            let mut rules = entry["rules"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(Value::as_str);
            if let Some(rule) = rules.find(|rule| !ids.iter().any(|id| glob(rule, id))) {
                return Err(ErrorAt::new(
                    *offset,
                    format!("exempt[{index}].rules: {}", unknown("rule", rule, &ids)),
                ));
            }
        }
        Ok(())
    }
}

/// A warning for each exemption in the list at `path` that has expired, or expires within two
/// weeks.
pub fn expiry_warnings(path: &str, exempt: &Value, now: Timestamp) -> Vec<String> {
    let lines = exempt
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
        .filter_map(|(index, entry)| {
            let Deadline(last) = Deadline::deserialize(&entry["until"]).ok()?;
            let reason = entry["reason"]
                .as_str()
                .map_or(String::new(), |reason| format!(" ({reason})"));
            let (name, until) = (
                format!("the exemption {path}[{index}]{reason}"),
                entry["until"].as_str()?,
            );
            match last.since(now) {
                _ if last < now => Some(format!("{name} ended on {until}, and no longer applies")),
                left => {
                    (left <= EXPIRY_NOTICE).then(|| format!("{name} ends on {until}, in {left}"))
                }
            }
        });
    lines.collect()
}
