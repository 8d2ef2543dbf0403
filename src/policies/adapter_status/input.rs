//! The policy's request: a report, the resource that it is about, and the report before it.

use std::borrow::Cow;

use crate::admission::request::Request;
use crate::kubernetes::{Conditions, Object, Status};
use crate::policy::finding::{Blame, Fault};
use crate::value::invalid::Invalid;
use crate::value::json::{Json, Members, Type};
use crate::value::timestamp::{Instant, Timestamp};

pub const APPLIED: &str = "Applied";
pub const AVAILABLE: &str = "Available";
pub const HEALTH: &str = "Health";
pub const FINALIZED: &str = "Finalized";

pub struct Input<'a> {
    /// When the report was sent, if that is known.
    pub received: Option<Timestamp>,
    pub generation: Option<i64>,
    pub deleting: bool,
    pub previous: Option<AdapterReport<'a>>,
    pub report: AdapterReport<'a>,
}

pub struct AdapterReport<'a> {
    pub adapter: Cow<'a, str>,
    pub observed_generation: Option<i64>,
    /// The time of the observation. Go's zero time counts as `None`, and HyperFleet then uses its
    /// own clock.
    pub observed_time: Option<Instant>,
    pub conditions: Conditions<'a>,
    pub metadata: Json<'a>,
}

/// Builds a request whose object is the whole input. The object has the adapter's name, so that
/// `exempt` can match it, and the report as its `spec`.
pub fn request(top: Members<'_>) -> Result<Request<'_>, Invalid> {
    let part = |key| match top.get(key) {
        part if part.is_null() => Err(Invalid::required(key)),
        _ => top.read(key, Json::members),
    };
    let report = part("report")?;
    part("resource")?;
    let mut request = Request::default();
    // An `adapter` that is not a string is reported later, with the other fields.
    request.object.name = report.get("adapter").str_or_empty().unwrap_or_default();
    request.object.sections.top = top;
    request.object = request.object.with_spec(Some(report));
    Ok(request)
}

impl<'a> Input<'a> {
    /// Reads the input, and fails if the report is malformed. A malformed resource or previous
    /// report is not this report's fault, so it is added to `faults` as a warning and the rules run
    /// without it.
    pub fn read(
        request: &Object<'a>,
        received: Option<Timestamp>,
        faults: &mut Vec<Fault>,
    ) -> Result<Self, Invalid> {
        let report =
            AdapterReport::read(&request.spec()?).map_err(|error| error.within("report"))?;
        let resource = request.field("resource", Json::members)?;
        let mut warn = |error: Invalid, place| {
            faults.push(Fault::malformed(&error.within(place)).blame(Blame::Tolerated));
        };

        let generation = resource.get("generation");
        let generation = generation
            .int()
            .and_then(|number| number.ok_or_else(|| Invalid::new("is required")));
        let generation = generation
            .map_err(|error| warn(error, "resource.generation"))
            .ok();

        let deleted_time = resource.get("deleted_time");
        let deleting = match Instant::read(deleted_time) {
            Ok(time) => time.is_some_and(|time| time != Instant::GO_ZERO),
            Err(error) => {
                warn(error, "resource.deleted_time");
                deleted_time.text() != r#""""#
            }
        };

        let previous = report.read_previous(request.at("previous")?);
        Ok(Self {
            received,
            generation,
            deleting,
            previous: previous
                .map_err(|error| warn(error, "previous"))
                .ok()
                .flatten(),
            report,
        })
    }
}

impl<'a> AdapterReport<'a> {
    fn read(report: &Members<'a>) -> Result<Self, Invalid> {
        let data = report.get("data");
        if !matches!(data.type_of(), Type::Null | Type::Object) {
            return Err(data.mismatch("an object").within("data"));
        }
        let observed_time = report.read("observed_time", Instant::read)?;
        Ok(Self {
            adapter: report.read("adapter", Json::str_or_empty)?,
            observed_generation: report.read("observed_generation", Json::int)?,
            observed_time: observed_time.filter(|&time| time != Instant::GO_ZERO),
            conditions: report.read("conditions", Conditions::read)?,
            metadata: report.get("metadata"),
        })
    }

    fn read_previous(&self, json: Json<'a>) -> Result<Option<Self>, Invalid> {
        if json.is_null() {
            return Ok(None);
        }
        let stored = json.members()?;
        let mut previous = Self::read(&stored)?;
        // HyperFleet stores a report's time under this name.
        let stored_time = stored.read("last_report_time", Instant::read)?;
        previous.observed_time = previous.observed_time.or(stored_time);
        if let Some(flaw) = previous.conditions.flaws.first() {
            return Err(flaw.error.clone().within("conditions"));
        }
        if !previous.adapter.is_empty() && previous.adapter != self.adapter {
            return Err(Invalid::new("is not the adapter that sends this report").within("adapter"));
        }
        Ok(Some(previous))
    }

    pub fn status(&self, name: &str) -> Option<Status> {
        self.conditions.get(name).map(|condition| condition.status)
    }

    pub fn is_true(&self, name: &str) -> bool {
        self.status(name) == Some(Status::True)
    }

    /// Describes those of `states` that hold, as in "Applied=True and Health=False".
    pub fn describe_matching(&self, states: &[(&str, Status)]) -> Option<String> {
        let holding = states
            .iter()
            .filter(|&&(name, status)| self.status(name) == Some(status));
        let holding: Vec<_> = holding
            .map(|(name, status)| format!("{name}={status}"))
            .collect();
        (!holding.is_empty()).then(|| holding.join(" and "))
    }

    /// The path of a condition of the new report.
    pub fn field_of(&self, name: &str) -> String {
        match self.conditions.get(name) {
            Some(condition) => format!("report.conditions[{}]", condition.index),
            None => "report.conditions".to_owned(),
        }
    }
}
