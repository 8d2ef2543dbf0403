//! A PodDisruptionBudget's limit, and the disruption controller's arithmetic on it.

use crate::value::invalid::Invalid;
use crate::value::json::{Json, Members, Type};

/// A number of pods, which Kubernetes holds in an `int32`.
pub fn count(value: Json<'_>) -> Result<Option<u32>, Invalid> {
    let narrow = |number| {
        i32::try_from(number)
            .ok()
            .and_then(|number| u32::try_from(number).ok())
    };
    let checked =
        |number| narrow(number).ok_or_else(|| value.mismatch("an integer from 0 to 2147483647"));
    value.int()?.map(checked).transpose()
}

/// Why the disruption controller could not count a budget's pods, if the budget's conditions say so.
/// The reason alone tells, so an entry needs no type.
pub fn sync_failure(conditions: Json<'_>) -> Result<Option<String>, Invalid> {
    const REASON: &str = "SyncFailed";
    for condition in conditions.items()? {
        if condition.read("reason", Json::str_or_empty)? == REASON {
            let message = condition.read("message", Json::str)?;
            return Ok(Some(message.unwrap_or(REASON.into()).into_owned()));
        }
    }
    Ok(None)
}

/// A number of pods, or a percentage of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Amount {
    /// An absolute number of pods.
    #[strum(to_string = "{0}")]
    Count(u32),
    /// A percentage of the pods, rounded up.
    #[strum(to_string = "{0}%")]
    Percent(u32),
}

impl Amount {
    pub(crate) fn read(value: Json<'_>) -> Result<Option<Self>, Invalid> {
        if value.type_of() != Type::String {
            return Ok(count(value)?.map(Self::Count));
        }
        let text = value.str()?.unwrap_or_default();
        let digits = text
            .strip_suffix('%')
            .filter(|digits| !digits.starts_with('+'));
        match digits.map(str::parse) {
            Some(Ok(percent @ 0..=100)) => Ok(Some(Self::Percent(percent))),
            _ => Err(value.mismatch("an integer, or a percentage from 0% to 100%")),
        }
    }

    /// Both `minAvailable` and `maxUnavailable` round a percentage up.
    fn of(self, scale: u64) -> u64 {
        match self {
            Self::Count(count) => count.into(),
            Self::Percent(percent) => scale.saturating_mul(percent.into()).div_ceil(100),
        }
    }
}

/// What a budget limits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Limit {
    /// `minAvailable`
    #[strum(to_string = "minAvailable: {0}")]
    MinAvailable(Amount),
    /// `maxUnavailable`
    #[strum(to_string = "maxUnavailable: {0}")]
    MaxUnavailable(Amount),
    /// Neither field is set. That is valid, and blocks every eviction.
    #[strum(to_string = "neither minAvailable nor maxUnavailable")]
    Neither,
}

impl Limit {
    /// `maxUnavailable: 1`, which allows a drain at any number of replicas.
    pub const ONE_AT_A_TIME: Self = Self::MaxUnavailable(Amount::Count(1));

    /// Reads the limit in a budget's `spec`.
    pub fn read(spec: &Members<'_>) -> Result<Self, Invalid> {
        let amount = |key| {
            spec.read(key, Amount::read)
                .map_err(|error| error.within("spec"))
        };
        match (amount("minAvailable")?, amount("maxUnavailable")?) {
            (Some(amount), None) => Ok(Self::MinAvailable(amount)),
            (None, Some(amount)) => Ok(Self::MaxUnavailable(amount)),
            (None, None) => Ok(Self::Neither),
            (Some(_), Some(_)) => Err(Invalid::new("cannot be set together with minAvailable")
                .within("spec.maxUnavailable")),
        }
    }

    /// The evictions allowed with `healthy` selected pods whose controllers want `scale` replicas in all.
    pub fn allowed(self, healthy: u64, scale: u64) -> u64 {
        let (expected, desired) = match self {
            Self::MinAvailable(Amount::Count(count)) => (healthy, count.into()),
            Self::MinAvailable(share) => (scale, share.of(scale)),
            Self::MaxUnavailable(amount) => (scale, scale.saturating_sub(amount.of(scale))),
            Self::Neither => (0, 0),
        };
        if expected == 0 {
            0
        } else {
            healthy.saturating_sub(desired)
        }
    }

    /// Whether the limit blocks every eviction, however many replicas there are.
    pub fn blocks_at_every_size(self) -> bool {
        matches!(
            self,
            Self::Neither
                | Self::MinAvailable(Amount::Percent(100..))
                | Self::MaxUnavailable(Amount::Count(0) | Amount::Percent(0))
        )
    }

    /// Whether the controller asks each pod's owner for its replicas, which a Job or a DaemonSet cannot give.
    pub fn needs_scale(self) -> bool {
        matches!(
            self,
            Self::MaxUnavailable(_) | Self::MinAvailable(Amount::Percent(_))
        )
    }

    /// The limit with its rounding spelled out: "minAvailable: 80% of 2 rounds up to 2".
    pub fn worked_out(self, scale: u64) -> String {
        match self {
            Self::MinAvailable(share @ Amount::Percent(percent))
            | Self::MaxUnavailable(share @ Amount::Percent(percent)) => {
                let exact = scale.saturating_mul(percent.into()).is_multiple_of(100);
                let verb = if exact { "is" } else { "rounds up to" };
                format!("{self} of {scale} {verb} {}", share.of(scale))
            }
            _ => self.to_string(),
        }
    }

    /// The field that holds the number.
    pub fn field(self) -> &'static str {
        match self {
            Self::MinAvailable(_) => "spec.minAvailable",
            Self::MaxUnavailable(_) => "spec.maxUnavailable",
            Self::Neither => "spec",
        }
    }
}
