//! Points in time, and spans of it.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use super::invalid::Invalid;
use super::json::Json;
use super::text;

/// A point in time, to the second, as Kubernetes keeps it. Parses from and prints as RFC 3339.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp(i64);

impl Timestamp {
    /// From seconds since 1970-01-01T00:00:00Z.
    pub const fn from_unix(seconds: i64) -> Self {
        Self(seconds)
    }

    /// Seconds since 1970-01-01T00:00:00Z.
    pub const fn unix(self) -> i64 {
        self.0
    }

    /// How long after `earlier` this is; zero if it is not.
    pub fn since(self, earlier: Self) -> Span {
        Span(u64::try_from(self.0.saturating_sub(earlier.0)).unwrap_or(0))
    }

    pub(crate) fn read(value: Json<'_>) -> Result<Option<Self>, Invalid> {
        Ok(Instant::read(value)?.map(|instant| instant.second))
    }
}

impl FromStr for Timestamp {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        Instant::parse(text).map(|instant| instant.second)
    }
}

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Timestamp {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(D::Error::custom)
    }
}

/// A point in time with its fraction of a second, for systems that order by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant {
    pub second: Timestamp,
    nanosecond: u32,
}

impl Instant {
    /// What Go writes for a time that was never set.
    pub const GO_ZERO: Self = Self {
        second: Timestamp(-62_135_596_800),
        nanosecond: 0,
    };

    pub fn read(value: Json<'_>) -> Result<Option<Self>, Invalid> {
        value.str()?.map(|text| Self::parse(&text)).transpose()
    }

    fn parse(text: &str) -> Result<Self, Invalid> {
        match OffsetDateTime::parse(text, &Rfc3339) {
            Ok(time) => Ok(Self {
                second: Timestamp(time.unix_timestamp()),
                nanosecond: time.nanosecond(),
            }),
            Err(_) => Err(Invalid::new(format!(
                "expected a time such as 2027-03-01T09:00:00Z, found \"{}\"",
                text::shorten(text, 60)
            ))),
        }
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = OffsetDateTime::from_unix_timestamp(self.0).ok();
        match time.and_then(|time| time.format(&Rfc3339).ok()) {
            Some(text) => f.write_str(&text),
            None => write!(f, "{} seconds after 1970", self.0),
        }
    }
}

/// A length of time, such as `90s`, `10m` or `1h30m`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub struct Span(#[cfg_attr(feature = "schema", schemars(with = "String"))] u64);

impl Span {
    /// A span of this many minutes.
    pub const fn minutes(minutes: u64) -> Self {
        Self(minutes * 60)
    }

    pub(crate) fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// A span prints as its two largest units.
impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, unit, rest, smaller) = match self.0 {
            seconds @ ..60 => (seconds, "s", 0, "s"),
            seconds @ ..3600 => (seconds / 60, "m", seconds % 60, "s"),
            seconds @ ..86_400 => (seconds / 3600, "h", seconds / 60 % 60, "m"),
            seconds => (seconds / 86_400, "d", seconds / 3600 % 24, "h"),
        };
        match rest {
            0 => write!(f, "{count}{unit}"),
            _ => write!(f, "{count}{unit} {rest}{smaller}"),
        }
    }
}

impl FromStr for Span {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        match humantime::parse_duration(text) {
            Ok(duration) => Ok(Self(duration.as_secs())),
            Err(_) => Err(Invalid::new(format!(
                "expected a length of time such as 90s, 10m or 1h30m, found \"{}\"",
                text::shorten(text, 60)
            ))),
        }
    }
}

impl<'de> Deserialize<'de> for Span {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Cow::<str>::deserialize(deserializer)?
            .parse()
            .map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_with_an_offset_prints_as_utc() {
        let time: Timestamp = "2024-02-29T23:30:05.75-02:00".parse().unwrap();
        assert_eq!(time.unix(), 1_709_256_605);
        assert_eq!(time.to_string(), "2024-03-01T01:30:05Z");
        assert!("2025-02-29T00:00:00Z".parse::<Timestamp>().is_err());
    }

    #[test]
    fn spans_read_print_and_never_go_below_zero() {
        let read =
            |text| crate::value::json::from_value::<Span>(serde_json::from_str(text).unwrap());
        assert_eq!(read(r#""1h30m""#), Ok(Span::minutes(90)));
        assert!(read(r#""soon""#).is_err());
        assert_eq!(Timestamp(700).since(Timestamp(70)).to_string(), "10m 30s");
        let shown = [0, 59, 60, 3599, 3600, 86_399, 86_400, 9_999_999]
            .map(|seconds| Span(seconds).to_string());
        assert_eq!(
            shown,
            [
                "0s", "59s", "1m", "59m 59s", "1h", "23h 59m", "1d", "115d 17h"
            ]
        );
        assert_eq!(Span::minutes(90).to_string(), "1h 30m");
        assert_eq!(Timestamp(70).since(Timestamp(700)), Span(0));
        assert_eq!(Span(700).saturating_sub(Span(70)), Span(630));
    }
}
