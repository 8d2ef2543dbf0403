//! The expressions that a task config should have, as YAML to paste.

use super::{AdapterTask, Precondition};

impl AdapterTask {
    /// The whole Finalized condition.
    pub(crate) fn finalized_condition(&self) -> Option<String> {
        let parts = self.finalized_status()? + &self.finalized_reason()?;
        Some(format!("- type: Finalized\n{}", indented(&parts)))
    }

    pub(crate) fn finalized_status(&self) -> Option<String> {
        let (deleting, clean) = (self.is_deleting.as_ref()?, self.cleanup_has_ended()?);
        let status = format!("{deleting}\n  && {clean}\n? \"True\" : \"False\"");
        Some(format!("status:\n{}", indented(&expression(&status))))
    }

    pub(crate) fn finalized_reason(&self) -> Option<String> {
        let (deleting, clean) = (self.is_deleting.as_ref()?, self.cleanup_has_ended()?);
        let reason = format!(
            "!{deleting} ? \"ResourceActive\"\n\
             : adapter.executionStatus == \"failed\" ? \"CleanupFailed\"\n\
             : {clean}\n? \"CleanupConfirmed\" : \"CleanupInProgress\""
        );
        Some(format!("reason:\n{}", indented(&expression(&reason))))
    }

    /// A precondition that lets every deletion through.
    pub(crate) fn unless_deleting(&self, precondition: &Precondition) -> Option<String> {
        let (deleting, test) = (
            self.is_deleting.as_ref()?,
            precondition.expression.as_ref()?,
        );
        // The closing parenthesis gets a line of its own if the test may end in a comment.
        let end = if test.contains("//") { "\n)" } else { ")" };
        Some(expression(&format!("{deleting} || ({}{end}", test.trim())))
    }

    pub(crate) fn delete_lifecycle(&self) -> Option<String> {
        let when = expression(self.is_deleting.as_ref()?);
        let delete = format!("delete:\n  when:\n{}", indented(&indented(&when)));
        Some(format!("lifecycle:\n{}", indented(&delete)))
    }

    /// CEL that is true when the run looked for the resources that it deletes, and found none.
    fn cleanup_has_ended(&self) -> Option<String> {
        let mut tests = vec![r#"adapter.executionStatus == "success""#.to_owned()];
        if !self
            .resources
            .iter()
            .any(|resource| resource.is_conditional)
        {
            tests.push("!adapter.resourcesSkipped".to_owned());
        } else if self.deleting_runs().any(|run| run.stopped_by.is_some()) {
            // A resource that is gone and not created again also marks the run as skipped.
            return None;
        }
        // If the config has no Finalized yet, the fix of `never-deleted` will give each of the
        // other resources a `delete`.
        let lacks_finalized = self.finalized_field.is_none();
        let resources = self.resources.iter().enumerate();
        let awaited = resources.filter(|(index, resource)| {
            resource.has_delete || (lacks_finalized && !self.deletes(*index))
        });
        tests.extend(
            awaited.map(|(_, resource)| format!("!resources.?{}.hasValue()", resource.name)),
        );
        Some(tests.join("\n  && "))
    }
}

fn expression(cel: &str) -> String {
    format!("expression: |\n{}", indented(cel))
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}
