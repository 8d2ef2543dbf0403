//! A response as the JSON that Kubewarden reads.

use super::{FORBIDDEN, Response};
use crate::{json, text};

impl Response {
    /// The text that its `Serialize` gives with serde_json, for a fraction of the cost.
    pub fn to_json(&self) -> String {
        let start = if self.accepted {
            r#"{"accepted":true"#
        } else {
            r#"{"accepted":false"#
        };
        let mut out = text::join(&[start]);
        if let Some(message) = &self.message {
            json::write_string(&mut out, r#","message":"#, message);
        }
        match self.code {
            None => {}
            Some(FORBIDDEN) => text::append(&mut out, &[r#","code":403"#]),
            Some(code) => text::append(&mut out, &[r#","code":"#, &code.to_string()]),
        }
        if !self.audit_annotations.is_empty() || !self.warnings.is_empty() {
            self.write_warnings(&mut out);
        }
        text::append(&mut out, &["}"]);
        out
    }

    #[inline(never)]
    fn write_warnings(&self, out: &mut String) {
        for (position, (key, value)) in self.audit_annotations.iter().enumerate() {
            let lead = if position == 0 {
                r#","audit_annotations":{"#
            } else {
                ","
            };
            json::write_string(out, lead, key);
            json::write_string(out, ":", value);
        }
        if !self.audit_annotations.is_empty() {
            out.push('}');
        }
        for (position, warning) in self.warnings.iter().enumerate() {
            json::write_string(
                out,
                if position == 0 {
                    r#","warnings":["#
                } else {
                    ","
                },
                warning,
            );
        }
        if !self.warnings.is_empty() {
            out.push(']');
        }
    }
}
