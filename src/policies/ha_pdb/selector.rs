//! Label selectors, matched as Kubernetes matches them.

use std::fmt;

use super::{
    labels::{LabelValue, Labels, Text, ordinal},
    pods::Pods,
};
use crate::{
    policy::settings::selector::Operator,
    value::{invalid::Invalid, json::Json, placeholder, text},
};

impl Operator {
    fn read(operator: Json<'_>) -> Result<Self, Invalid> {
        match &*operator.str()?.unwrap_or_default() {
            "In" => Ok(Self::In),
            "NotIn" => Ok(Self::NotIn),
            "Exists" => Ok(Self::Exists),
            "DoesNotExist" => Ok(Self::DoesNotExist),
            other => Err(text::unknown(
                "operator",
                other,
                &["In", "NotIn", "Exists", "DoesNotExist"],
            )),
        }
    }
}

/// What a term asks of one label.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Test<'a> {
    Equals(Text<'a>),
    In(Vec<Text<'a>>),
    NotIn(Vec<Text<'a>>),
    Exists,
    DoesNotExist,
}

/// One entry of `matchLabels` or `matchExpressions`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Requirement<'a> {
    pub key: Text<'a>,
    pub test: Test<'a>,
}

impl<'a> Requirement<'a> {
    pub fn equals(key: Text<'a>, value: Text<'a>) -> Self {
        Self {
            key,
            test: Test::Equals(value),
        }
    }

    pub fn new(key: Text<'a>, operator: Operator, values: Vec<Text<'a>>) -> Result<Self, Invalid> {
        operator.validate(&key, !values.is_empty())?;
        let test = match operator {
            Operator::In => Test::In(values),
            Operator::NotIn => Test::NotIn(values),
            Operator::Exists => Test::Exists,
            Operator::DoesNotExist => Test::DoesNotExist,
        };
        Ok(Self { key, test })
    }

    fn read(expression: Json<'a>) -> Result<Self, Invalid> {
        let values = expression.read("values", |values| {
            values
                .items()?
                .map(|value| Ok(value.str()?.unwrap_or_default()))
                .collect()
        })?;
        let key = expression.read("key", Json::str)?.unwrap_or_default();
        Self::new(key, expression.read("operator", Operator::read)?, values)
    }

    /// Old API servers stored expressions whose values no label may have.
    fn is_legal(&self) -> bool {
        let (Test::In(values) | Test::NotIn(values)) = &self.test else {
            return true;
        };
        let mut known = values.iter().filter(|value| !placeholder::is_open(value));
        known.all(|value| {
            let mut ends = value.bytes().take(1).chain(value.bytes().last());
            value.len() <= 63
                && ends.all(|byte| byte.is_ascii_alphanumeric())
                && value
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
        })
    }

    /// The values of which the label must have one.
    fn wanted(&self) -> &[Text<'a>] {
        match &self.test {
            Test::Equals(value) => std::slice::from_ref(value),
            Test::In(values) => values,
            _ => &[],
        }
    }

    fn may_select(&self, labels: &Labels<'_>) -> bool {
        let may_be = |found: &LabelValue<'_>, wanted: &Text<'_>| match found {
            LabelValue::Fixed(value) => placeholder::may_equal(wanted, value),
            other => *other == LabelValue::AtRunTime,
        };
        let mut found = labels
            .iter()
            .filter(|(key, _)| placeholder::may_equal(key, &self.key));
        let may_pass =
            |found| self.test == Test::Exists || self.wanted().iter().any(|it| may_be(found, it));
        found.any(|(_, value)| may_pass(value)) || !self.select(labels).is_none()
    }

    pub fn select(&self, labels: &Labels<'_>) -> Pods {
        let value = labels.get(&self.key);
        match &self.test {
            Test::Equals(wanted) => among(value, std::slice::from_ref(wanted)),
            Test::In(wanted) => among(value, wanted),
            Test::NotIn(unwanted) => among(value, unwanted).complement(),
            Test::Exists => Pods::all_if(value.is_some()),
            Test::DoesNotExist => Pods::all_if(value.is_none()),
        }
    }
}

fn among(value: Option<&LabelValue<'_>>, listed: &[Text<'_>]) -> Pods {
    match value {
        None | Some(LabelValue::Generated | LabelValue::AtRunTime) => Pods::NONE,
        Some(LabelValue::Fixed(value)) => Pods::all_if(listed.contains(value)),
        Some(LabelValue::Ordinal(prefix)) => {
            Pods::only(listed.iter().filter_map(|value| ordinal(prefix, value)))
        }
    }
}

impl<'a> Labels<'a> {
    /// A term for each label that is the same on every pod.
    pub fn as_requirements(&self) -> impl Iterator<Item = Requirement<'a>> {
        self.iter().filter_map(|(key, value)| match value {
            LabelValue::Fixed(value) => {
                Some(Requirement::equals(key.to_owned().into(), value.clone()))
            }
            _ => None,
        })
    }
}

/// As `kubectl --selector` writes it.
impl fmt::Display for Requirement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = &self.key;
        match &self.test {
            Test::Equals(value) => write!(f, "{key}={value}"),
            Test::In(values) => write!(f, "{key} in ({})", values.join(",")),
            Test::NotIn(values) => write!(f, "{key} notin ({})", values.join(",")),
            Test::Exists => write!(f, "{key}"),
            Test::DoesNotExist => write!(f, "!{key}"),
        }
    }
}

/// A budget's `spec.selector`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Selector<'a> {
    /// A null selector, one that Kubernetes cannot parse, or `{}` in policy/v1beta1.
    Nothing,
    /// The pods that pass every term; with no term, the whole namespace.
    All(Vec<Requirement<'a>>),
}

impl<'a> Selector<'a> {
    pub fn read(selector: Json<'a>) -> Result<Self, Invalid> {
        let (mut requirements, parts) = (Vec::new(), selector.members()?);
        parts.read("matchLabels", |labels| {
            for (key, value) in labels.members()? {
                let value = value.str().map_err(|error| error.within(&key))?;
                requirements.push(Requirement::equals(key, value.unwrap_or_default()));
            }
            Ok(())
        })?;
        parts.read("matchExpressions", |expressions| {
            for (index, expression) in expressions.items()?.enumerate() {
                requirements
                    .push(Requirement::read(expression).map_err(|error| error.within_item(index))?);
            }
            Ok(())
        })?;
        let selects = !selector.is_null() && requirements.iter().all(Requirement::is_legal);
        Ok(if selects {
            Self::All(requirements)
        } else {
            Self::Nothing
        })
    }

    pub fn requirements(&self) -> &[Requirement<'a>] {
        match self {
            Self::Nothing => &[],
            Self::All(requirements) => requirements,
        }
    }

    pub fn select(&self, labels: &Labels<'_>) -> Pods {
        let mut pods = Pods::all_if(*self != Self::Nothing);
        for requirement in self.requirements() {
            pods = pods.intersect(&requirement.select(labels));
            if pods.is_none() {
                break;
            }
        }
        pods
    }

    pub fn matches(&self, labels: &Labels<'_>) -> bool {
        !self.select(labels).is_none()
    }

    /// Whether it could match, for some value of what is not known.
    pub fn may_match(&self, labels: &Labels<'_>) -> bool {
        *self != Self::Nothing && self.requirements().iter().all(|it| it.may_select(labels))
    }

    /// Whether a key or a value that it asks for holds a placeholder.
    pub fn is_open(&self) -> bool {
        let mut texts =
            (self.requirements().iter()).flat_map(|it| it.wanted().iter().chain([&it.key]));
        texts.any(|text| placeholder::is_open(text))
    }
}
