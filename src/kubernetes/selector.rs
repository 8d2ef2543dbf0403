//! Label selectors, matched as Kubernetes matches them: apimachinery, `pkg/labels/selector.go`.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::value::invalid::Invalid;
use crate::value::json::Json;
use crate::value::{placeholder, text};

/// The operator of an entry of `matchExpressions`.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Deserialize,
    Serialize,
    strum::EnumString,
    strum::VariantNames,
)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(description = "")
)]
pub enum Operator {
    In,
    NotIn,
    Exists,
    DoesNotExist,
}

impl Operator {
    fn read(operator: Json<'_>) -> Result<Self, Invalid> {
        let word = operator.str_or_empty()?;
        let known = <Self as strum::VariantNames>::VARIANTS;
        (word.parse()).map_err(|_| text::unknown("operator", &word, known))
    }

    /// Refuses an expression that the API server would.
    pub(super) fn validate(self, key: &str, has_values: bool) -> Result<(), Invalid> {
        let refuse = |field, cause| Err(Invalid::new(cause).within(field));
        match (self, has_values) {
            _ if key.is_empty() => refuse("key", "is required"),
            (Self::In | Self::NotIn, false) => refuse("values", "In and NotIn need a value"),
            (Self::Exists | Self::DoesNotExist, true) => {
                refuse("values", "Exists and DoesNotExist take no value")
            }
            _ => Ok(()),
        }
    }
}

/// What a requirement asks of one label.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum LabelTest<'a> {
    /// The label has this value.
    Equals(Cow<'a, str>),
    /// The label has one of these values.
    In(Vec<Cow<'a, str>>),
    /// The label is absent, or has none of these values.
    NotIn(Vec<Cow<'a, str>>),
    /// The label is present.
    Exists,
    /// The label is absent.
    DoesNotExist,
}

/// One entry of `matchLabels` or `matchExpressions`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Requirement<'a> {
    /// The label's key.
    pub key: Cow<'a, str>,
    /// The test that the label must pass.
    pub test: LabelTest<'a>,
}

impl<'a> Requirement<'a> {
    pub(crate) fn equals(key: Cow<'a, str>, value: Cow<'a, str>) -> Self {
        let test = LabelTest::Equals(value);
        Self { key, test }
    }

    pub(super) fn new(key: Cow<'a, str>, operator: Operator, values: Vec<Cow<'a, str>>) -> Self {
        let test = match operator {
            Operator::In => LabelTest::In(values),
            Operator::NotIn => LabelTest::NotIn(values),
            Operator::Exists => LabelTest::Exists,
            Operator::DoesNotExist => LabelTest::DoesNotExist,
        };
        Self { key, test }
    }

    fn read(expression: Json<'a>) -> Result<Self, Invalid> {
        let values: Vec<_> = expression.read("values", |values| {
            values.items()?.map(Json::str_or_empty).collect()
        })?;
        let key = expression.read("key", Json::str_or_empty)?;
        let operator = expression.read("operator", Operator::read)?;
        operator.validate(&key, !values.is_empty())?;
        Ok(Self::new(key, operator, values))
    }

    /// Reads one term of `kubectl --selector`.
    fn parse(term: &str) -> Option<Requirement<'static>> {
        let is_word = |letter: char| letter.is_ascii_alphanumeric() || "-_./".contains(letter);
        let negated = term.strip_prefix('!').map(str::trim_start);
        let term = negated.unwrap_or(term);
        let (key, rest) = term.split_at(term.find(|letter| !is_word(letter)).unwrap_or(term.len()));
        let rest = rest.trim_start();
        let listed = |word| {
            let list = rest.strip_prefix(word)?.trim_start().strip_prefix('(')?;
            Some(Vec::from_iter(list.strip_suffix(')')?.split(',')))
        };
        let after = |sign| Some(vec![rest.strip_prefix(sign)?]);
        let (operator, values) = match (negated, rest) {
            (Some(_), "") => (Operator::DoesNotExist, Vec::new()),
            (Some(_), _) => return None,
            (None, "") => (Operator::Exists, Vec::new()),
            _ => match after("!=").or_else(|| listed("notin")) {
                Some(values) => (Operator::NotIn, values),
                None => (Operator::In, after("==").or(after("=")).or(listed("in"))?),
            },
        };
        let values = Vec::from_iter(
            values
                .iter()
                .map(|value| Cow::from(value.trim().to_owned())),
        );
        let is_valid = !key.is_empty() && values.iter().all(|value| value.chars().all(is_word));
        is_valid.then(|| Requirement::new(key.to_owned().into(), operator, values))
    }

    /// Whether every value is a valid label value. Old API servers stored expressions with invalid
    /// ones.
    fn is_legal(&self) -> bool {
        let (LabelTest::In(values) | LabelTest::NotIn(values)) = &self.test else {
            return true;
        };
        let mut known = values.iter().filter(|value| !placeholder::is_open(value));
        known.all(|value| value.is_empty() || is_label_value(value))
    }

    /// The values of which the label must have one. Empty if the requirement names none.
    pub fn wanted(&self) -> &[Cow<'a, str>] {
        match &self.test {
            LabelTest::Equals(value) => std::slice::from_ref(value),
            LabelTest::In(values) => values,
            _ => &[],
        }
    }

    pub(super) fn matches<'l>(&self, label: impl Fn(&str) -> Option<Cow<'l, str>>) -> bool {
        let found = label(&self.key);
        let is_among = |values: &[Cow<'_, str>]| {
            (values.iter()).any(|value| Some(&**value) == found.as_deref())
        };
        match &self.test {
            LabelTest::Equals(_) | LabelTest::In(_) => is_among(self.wanted()),
            LabelTest::NotIn(values) => !is_among(values),
            LabelTest::Exists => found.is_some(),
            LabelTest::DoesNotExist => found.is_none(),
        }
    }

    fn into_owned(self) -> Requirement<'static> {
        let own = |text: Cow<'_, str>| Cow::Owned(text.into_owned());
        let test = match self.test {
            LabelTest::Equals(value) => LabelTest::Equals(own(value)),
            LabelTest::In(values) => LabelTest::In(values.into_iter().map(own).collect()),
            LabelTest::NotIn(values) => LabelTest::NotIn(values.into_iter().map(own).collect()),
            LabelTest::Exists => LabelTest::Exists,
            LabelTest::DoesNotExist => LabelTest::DoesNotExist,
        };
        let key = own(self.key);
        Requirement { key, test }
    }
}

/// Whether `text` is 1 to 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end.
pub fn is_label_value(text: &str) -> bool {
    let is_end = |byte: Option<u8>| byte.is_some_and(|byte| byte.is_ascii_alphanumeric());
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
    text.len() <= 63
        && is_end(text.bytes().next())
        && is_end(text.bytes().last())
        && text.bytes().all(is_allowed)
}

/// A requirement prints in the syntax of `kubectl --selector`.
impl fmt::Display for Requirement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = &self.key;
        match &self.test {
            LabelTest::Equals(value) => write!(f, "{key}={value}"),
            LabelTest::In(values) => write!(f, "{key} in ({})", values.join(",")),
            LabelTest::NotIn(values) => write!(f, "{key} notin ({})", values.join(",")),
            LabelTest::Exists => write!(f, "{key}"),
            LabelTest::DoesNotExist => write!(f, "!{key}"),
        }
    }
}

/// What a label selector means to Kubernetes. Parses from the form of `kubectl --selector`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Selector<'a> {
    /// A null selector, or one that Kubernetes cannot parse.
    Nothing,
    /// The objects that meet every requirement; with none, all objects.
    All(Vec<Requirement<'a>>),
}

impl<'a> Selector<'a> {
    /// Reads `matchLabels` and `matchExpressions`. Fails for what no API server would store.
    pub fn read(selector: Json<'a>) -> Result<Self, Invalid> {
        let (mut requirements, parts) = (Vec::new(), selector.members()?);
        parts.read("matchLabels", |labels| {
            for (key, value) in labels.members()? {
                let value = value.str_or_empty().map_err(|error| error.within(&key))?;
                requirements.push(Requirement::equals(key, value));
            }
            Ok(())
        })?;
        requirements.extend(parts.read("matchExpressions", |list| list.each(Requirement::read))?);
        let selects = !selector.is_null() && requirements.iter().all(Requirement::is_legal);
        Ok(if selects {
            Self::All(requirements)
        } else {
            Self::Nothing
        })
    }

    /// Reads the `spec.selector` of a PodDisruptionBudget. In policy/v1beta1, `{}` selects nothing.
    ///
    /// The eviction API skips a budget whose selector it cannot parse: Kubernetes,
    /// `getPodDisruptionBudgets` in `pkg/registry/core/pod/storage/eviction.go`.
    pub fn of_budget(api_version: &str, selector: Json<'a>) -> Result<Self, Invalid> {
        match Self::read(selector).map_err(|error| error.within("spec.selector"))? {
            Self::All(terms) if terms.is_empty() && api_version == "policy/v1beta1" => {
                Ok(Self::Nothing)
            }
            selector => Ok(selector),
        }
    }

    /// The requirements. [`Selector::Nothing`] has none.
    pub fn requirements(&self) -> &[Requirement<'a>] {
        match self {
            Self::Nothing => &[],
            Self::All(requirements) => requirements,
        }
    }

    /// Whether the selector matches an object. `label` gives the value of one of that object's
    /// labels.
    pub fn matches<'l>(&self, label: impl Fn(&str) -> Option<Cow<'l, str>>) -> bool {
        *self != Self::Nothing && self.requirements().iter().all(|term| term.matches(&label))
    }

    /// The same selector, which no longer borrows from the text that it was read from.
    pub fn into_owned(self) -> Selector<'static> {
        match self {
            Self::Nothing => Selector::Nothing,
            Self::All(terms) => {
                Selector::All(terms.into_iter().map(Requirement::into_owned).collect())
            }
        }
    }
}

impl FromStr for Selector<'static> {
    type Err = Invalid;

    /// Reads terms such as `zone=a`, `zone!=a`, `zone in (a,b)`, `zone notin (a)`, `zone` and
    /// `!zone`, with commas between them.
    fn from_str(text: &str) -> Result<Self, Invalid> {
        let mut is_inside = false;
        let terms = text.split(|character| {
            is_inside = (is_inside || character == '(') && character != ')';
            character == ',' && !is_inside
        });
        let requirements = terms.map(|term| {
            let cause = || format!("`{term}` is no term of a label selector, such as zone=a");
            Requirement::parse(term.trim()).ok_or_else(|| Invalid::new(cause()))
        });
        requirements.collect::<Result<_, _>>().map(Self::All)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_term_is_read() {
        let fits = |text| {
            Selector::from_str(text)
                .unwrap()
                .matches(|key| (key == "a.io/zone").then_some("b".into()))
        };
        for text in [
            "a.io/zone",
            "!gpu",
            "a.io/zone=b",
            "a.io/zone == b",
            "gpu!=1",
            "a.io/zone in (a, b),gpu notin (1,2)",
        ] {
            assert!(fits(text), "{text}");
        }
        for text in [
            "gpu",
            "!a.io/zone",
            "a.io/zone=",
            "a.io/zone!=b",
            "a.io/zone notin (a,b)",
            "a.io/zone=b,gpu",
        ] {
            assert!(!fits(text), "{text}");
        }
        for text in ["", "a,", "=b", "a=b=c", "!a=b", "a in b", "a in (b", "a b"] {
            assert!(Selector::from_str(text).is_err(), "{text}");
        }
    }
}
