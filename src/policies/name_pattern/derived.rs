//! The names that the presets find in an object, good or bad, to compare with a provider's own.

use super::derive::ObjectView;
use super::fields::ObjectFields;
use super::{NamePattern, presets};
use crate::admission::request::Request;
use crate::kubernetes::Object;
use crate::kubernetes::kinds::Kind;
use crate::value::invalid::Invalid;

impl NamePattern {
    /// Each name that a preset judges in this object, after the preset's id. An `x` stands for each
    /// random character.
    ///
    /// ```
    /// use fleetwarden_rules::{NamePattern, kubernetes::Object};
    ///
    /// let machine = Object::parse(r#"{
    ///     "apiVersion": "infrastructure.cluster.x-k8s.io/v1beta1", "kind": "AzureMachine",
    ///     "metadata": {"name": "a"}, "spec": {"dataDisks": [{"nameSuffix": "etcd"}]}
    /// }"#)?;
    /// let names = NamePattern::names_in(&machine)?;
    /// assert!(names.contains(&("azure-data-disk-name", "a_etcd".into())));
    /// # Ok::<(), fleetwarden_rules::Invalid>(())
    /// ```
    pub fn names_in(object: &Object<'_>) -> Result<Vec<(&'static str, String)>, Invalid> {
        let request = Request::offline(object);
        let fields = ObjectFields::new(object, &request.kind, None);
        let kind = Kind::find(object.group(), &object.kind);
        let mut names = Vec::new();
        for (_, rule) in kind.into_iter().flat_map(presets::for_kind) {
            ObjectView::of(&fields).names(rule, &mut |name| {
                names.push(name.map(|name| (&*rule.id, name.text.to_owned())));
            });
        }
        names.into_iter().collect()
    }
}
