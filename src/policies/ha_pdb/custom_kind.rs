//! A kind whose operator makes pods, as a preset or the settings describe it.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};

use super::labels::{LabelValue, Labels};
use super::workload::Size;
use crate::kubernetes::{Amount, KindName, Limit, Object, count};
use crate::value::invalid::Invalid;
use crate::value::json::Json;
use crate::value::path;

/// The value that stands for a label which the operator sets at run time.
pub const AT_RUN_TIME: &str = "*";

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct CustomKind {
    /// Such as `argoproj.io/v1alpha1`. Not needed if `kind` gives the version.
    #[serde(default)]
    pub api_version: String,
    /// Such as `Rollout` or `argoproj.io/v1alpha1/Rollout`.
    pub kind: String,
    /// The name of its resource. The default is the kind's English plural, in lower case.
    pub plural: Option<String>,
    /// The path of its number of replicas. The default is `spec.replicas`.
    pub replicas: Option<String>,
    /// The path of its pod template. The default is `spec.template`.
    pub template: Option<String>,
    /// For a kind with no template, the path of the labels that it passes on to its pods.
    pub labels: Option<String>,
    /// The labels that its operator adds. `{name}` is the object's name, and `*` a value that is set at run time.
    #[serde(default)]
    pub added_labels: BTreeMap<String, String>,
    /// The paths of labels that only some of its pods get.
    #[serde(default)]
    pub run_time_labels: Vec<String>,
    /// The path of its number of shards. An object with several is not checked.
    pub shards: Option<String>,
    /// The path of a reference to the Deployment whose template it uses, with `name` and `scaleDown`.
    pub workload_ref: Option<String>,
    /// The budget that its operator makes, if it makes one.
    pub budget: Option<OperatorBudget>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct OperatorBudget {
    /// How many pods it keeps. The default is all but one.
    pub min_available: Option<u32>,
    /// The number of replicas from which it is made.
    pub from_replicas: Option<u32>,
    /// The path of a field that turns it off when false.
    pub enabled: Option<String>,
    /// The path of a `minAvailable` or `maxUnavailable` of the object's own.
    pub limits: Option<String>,
}

impl CustomKind {
    /// Reads `workloadKinds`, and moves the group and version of each `kind` into its `apiVersion`.
    /// Validation later refuses a `kind` that could not be parsed.
    pub(super) fn read_all<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Self>, D::Error> {
        let mut all = Vec::<Self>::deserialize(input)?;
        for custom in &mut all {
            if let Ok((kind, api_version)) = custom.parse_kind() {
                custom.kind = kind;
                custom.api_version.extend(api_version);
            }
        }
        Ok(all)
    }

    pub(super) fn parse_kind(&self) -> Result<(String, Option<String>), Invalid> {
        let given = Some(&*self.api_version).filter(|given| !given.is_empty());
        KindName::parse_beside(&self.kind, given.as_slice())
    }

    pub(super) fn replicas_path(&self) -> &str {
        self.replicas.as_deref().unwrap_or("spec.replicas")
    }

    pub(super) fn pod_labels_path(&self) -> String {
        let template = self.template.as_deref().unwrap_or("spec.template");
        (self.labels.clone()).unwrap_or_else(|| [template, ".metadata.labels"].concat())
    }

    /// The paths that are read from an object, apart from its pod labels.
    pub(super) fn paths(&self) -> Vec<&str> {
        let budget = self
            .budget
            .iter()
            .flat_map(|budget| [&budget.enabled, &budget.limits]);
        let optional = budget.chain([&self.shards]).flatten();
        let others = optional.chain(&self.run_time_labels).map(String::as_str);
        [self.replicas_path()].into_iter().chain(others).collect()
    }

    pub(super) fn validate_paths(&self) -> Result<(), Invalid> {
        let budget = self.budget.clone().unwrap_or_default();
        let single = [
            ("replicas", &self.replicas),
            ("template", &self.template),
            ("labels", &self.labels),
            ("shards", &self.shards),
            ("workloadRef", &self.workload_ref),
            ("budget.enabled", &budget.enabled),
            ("budget.limits", &budget.limits),
        ];
        let single = (single.into_iter()).filter_map(|(key, path)| Some((key, path.as_ref()?)));
        let listed = self
            .run_time_labels
            .iter()
            .map(|path| ("runTimeLabels", path));
        match single
            .chain(listed)
            .find(|(_, path)| !path::is_dotted(path))
        {
            Some((key, _)) => {
                Err(Invalid::new("expected a dotted path, such as `spec.replicas`").within(key))
            }
            None => Ok(()),
        }
    }

    /// Gives [`Size::NoPods`] if the object alone does not tell which pods it has.
    pub(super) fn size(&self, object: &Object<'_>) -> Result<Size, Invalid> {
        // An Argo Rollout with `workloadRef` has no template of its own, or an empty one.
        let lacks_template = self.labels.is_none() && object.at(&self.pod_labels_path())?.is_null();
        if lacks_template || self.is_sharded(object)? {
            return Ok(Size::NoPods);
        }
        self.replicas(object).map(Size::Replicas)
    }

    pub(super) fn replicas(&self, object: &Object<'_>) -> Result<u32, Invalid> {
        Ok(object.field(self.replicas_path(), count)?.unwrap_or(1))
    }

    pub(super) fn is_sharded(&self, object: &Object<'_>) -> Result<bool, Invalid> {
        let shards = self.shards.as_ref().map(|path| object.field(path, count));
        Ok(shards.transpose()?.flatten() > Some(1))
    }

    pub(super) fn add_labels<'a>(
        &self,
        object: &Object<'a>,
        labels: &mut Labels<'a>,
    ) -> Result<(), Invalid> {
        for path in &self.run_time_labels {
            for (key, _) in object.field(path, Json::members)? {
                if labels.get(&key).is_none() {
                    labels.set(key, LabelValue::AtRunTime);
                }
            }
        }
        for (key, value) in &self.added_labels {
            let value = match value.as_str() {
                AT_RUN_TIME => LabelValue::AtRunTime,
                value => LabelValue::Fixed(value.replace("{name}", &object.name).into()),
            };
            labels.set(key.clone().into(), value);
        }
        Ok(())
    }

    /// The limit of the budget that the operator makes for this object, if it makes one.
    pub(super) fn operator_limit(&self, object: &Object<'_>) -> Result<Option<Limit>, Invalid> {
        let Some(budget) = &self.budget else {
            return Ok(None);
        };
        let enabled = (budget.enabled.as_ref()).map(|path| object.field(path, Json::bool));
        if enabled.transpose()?.flatten() == Some(false)
            || Some(self.replicas(object)?) < budget.from_replicas
        {
            return Ok(None);
        }
        let written = |key| match &budget.limits {
            Some(path) => object.field(&format!("{path}.{key}"), Amount::read),
            None => Ok(None),
        };
        let least = written("minAvailable")?.or(budget.min_available.map(Amount::Count));
        let most = written("maxUnavailable")?.map(Limit::MaxUnavailable);
        let limit = most.or(least.map(Limit::MinAvailable));
        Ok(limit.or(Some(Limit::ONE_AT_A_TIME)))
    }

    /// The change to an object that makes its operator's budget let a pod go.
    pub(super) fn unblocking_change(&self) -> Option<String> {
        let budget = self.budget.as_ref()?;
        if let Some(limits) = &budget.limits {
            return Some(format!("set {limits} to {{maxUnavailable: 1}}"));
        }
        let least = budget.min_available?.saturating_add(1);
        Some(format!("set {} to {least} or more", self.replicas_path()))
    }
}
