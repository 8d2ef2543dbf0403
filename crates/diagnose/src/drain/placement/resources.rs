//! Amounts of CPU, memory and other resources.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde_json::Value;

/// A resource's name. The usual ones take no memory of their own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "String")]
pub enum ResourceName {
    Cpu,
    Memory,
    Pods,
    Other(Box<str>),
}

impl From<String> for ResourceName {
    fn from(name: String) -> Self {
        match &*name {
            "cpu" => Self::Cpu,
            "memory" => Self::Memory,
            "pods" => Self::Pods,
            _ => Self::Other(name.into()),
        }
    }
}

impl fmt::Display for ResourceName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cpu => "cpu",
            Self::Memory => "memory",
            Self::Pods => "pods",
            Self::Other(name) => name,
        })
    }
}

/// A quantity in thousandths, rounded up: apimachinery, `pkg/api/resource/quantity.go`.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Value")]
struct Quantity(i64);

impl TryFrom<Value> for Quantity {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let amount = match &value {
            Value::String(text) => thousandths(text),
            Value::Number(number) => thousandths(&number.to_string()),
            _ => None,
        };
        (amount.map(Self)).ok_or_else(|| format!("{value} is no quantity, such as 500m or 2Gi"))
    }
}

fn thousandths(text: &str) -> Option<i64> {
    let text = text.strip_prefix('+').unwrap_or(text);
    let end = text.find(|letter: char| !letter.is_ascii_digit() && letter != '.');
    let (number, suffix) = text.split_at(end.unwrap_or(text.len()));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits: u128 = [whole, fraction].concat().parse().ok()?;
    let position = |suffixes: &[&str]| {
        let index = suffixes.iter().position(|known| *known == suffix)?;
        u8::try_from(index).ok()
    };
    let (twos, tens) = if let Some(index) = position(&["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"]) {
        (10 * (index + 1), 0)
    } else if let Some(index) = position(&["n", "u", "m", "", "k", "M", "G", "T", "P", "E"]) {
        (0, 3 * i64::from(index) - 9)
    } else {
        let exponent: i32 = suffix.strip_prefix(['e', 'E'])?.parse().ok()?;
        (0, exponent.into())
    };
    let tens = tens + 3 - i64::try_from(fraction.len()).ok()?;
    let scale = 10_u128.saturating_pow(tens.unsigned_abs().try_into().ok()?);
    let amount = digits.saturating_mul(1 << twos);
    let amount = if tens < 0 {
        amount.div_ceil(scale)
    } else {
        amount.saturating_mul(scale)
    };
    Some(amount.try_into().unwrap_or(i64::MAX))
}

/// What a pod requests, or what a node has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "BTreeMap<ResourceName, Quantity>")]
pub struct Resources(Vec<(ResourceName, i64)>);

impl From<BTreeMap<ResourceName, Quantity>> for Resources {
    fn from(amounts: BTreeMap<ResourceName, Quantity>) -> Self {
        let amounts = amounts.into_iter();
        Self(amounts.map(|(name, amount)| (name, amount.0)).collect())
    }
}

impl Resources {
    /// What every pod takes, whatever it requests.
    pub fn one_pod() -> Self {
        Self(vec![(ResourceName::Pods, 1000)])
    }

    pub fn get(&self, name: &ResourceName) -> Option<i64> {
        (self.0.iter()).find_map(|(known, amount)| (known == name).then_some(*amount))
    }

    /// Combines each of the other's amounts with ours, which is zero where we have none.
    pub fn merge(&mut self, other: &Self, combine: fn(i64, i64) -> i64) {
        for (name, amount) in &other.0 {
            match self.0.iter_mut().find(|(known, _)| known == name) {
                Some((_, ours)) => *ours = combine(*ours, *amount),
                None => self.0.push((name.clone(), combine(0, *amount))),
            }
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.merge(other, i64::saturating_add);
    }

    /// What is left of a node's resources beside these requests. A node that lists no resource
    /// still lists none.
    pub fn without<'a>(&self, requests: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut left = self.clone();
        for request in requests {
            for (name, amount) in &mut left.0 {
                *amount = amount.saturating_sub(request.get(name).unwrap_or(0));
            }
        }
        left
    }

    /// The requests for those resources that a node lists. A pod that runs there gets the others in
    /// a way that the Node does not show.
    pub fn listed_in(&self, allocatable: &Self) -> Self {
        let mut listed = self.clone();
        (listed.0).retain(|(name, amount)| *amount > 0 && allocatable.get(name).is_some());
        listed
    }

    /// The scarcest of these requests, and how many pods fit into `room` by it. There is no answer
    /// if the room is unknown, or nothing is requested.
    pub fn fit_into(&self, room: &Self) -> Option<(&ResourceName, usize)> {
        let fits = self.0.iter().filter_map(|(name, amount)| {
            let times = room.get(name).unwrap_or(0).checked_div(*amount)?;
            Some((name, usize::try_from(times).unwrap_or(0)))
        });
        (fits.min_by_key(|(_, times)| *times)).filter(|_| !room.0.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::thousandths;

    #[test]
    fn each_form_of_quantity_is_read() {
        for (text, amount) in [
            ("2", 2000),
            ("+.5", 500),
            ("250m", 250),
            ("1n", 1),
            ("1.5Ki", 1_536_000),
            ("2Gi", 2000 << 30),
            ("3M", 3_000_000_000),
            ("12e2", 1_200_000),
            ("1E-3", 1),
            ("1E", i64::MAX),
            ("1e2000000000", i64::MAX),
        ] {
            assert_eq!(thousandths(text), Some(amount), "{text}");
        }
        for text in ["", "Gi", "-1", "1K", "1.2.3", "1 Gi", "1e"] {
            assert_eq!(thousandths(text), None, "{text}");
        }
    }
}
