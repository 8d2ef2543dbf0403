//! Slips: settings that can be read, but would allow more than their author meant.
//!
//! The command refuses them. A module must not, because settings that it calls invalid stop
//! policy-server from starting. It takes the narrow reading instead.

use serde_json::Value;

use super::Settings;
use crate::policy::Rules;
use crate::value::invalid::Invalid;
use crate::value::json::Json;

/// The keys of an exemption whose absence matches everything.
const EXEMPTION_FILTERS: [&str; 7] = [
    "rules",
    "namespaces",
    "names",
    "labels",
    "users",
    "groups",
    "until",
];

/// Rewrites `settings` so that each slip allows as little as possible, and returns the slips.
/// `written` is the JSON that the settings were read from.
pub fn narrow<P: Rules>(settings: &mut Settings<P::Settings>, written: Json<'_>) -> Vec<Invalid> {
    let entries = written.get("exempt").unwrap_or_default();
    let slips = drop_blank(&mut settings.common.exempt, entries, &EXEMPTION_FILTERS);
    let slips = slips.into_iter().map(|slip| slip.within("exempt"));
    slips.chain(P::narrow(settings, written)).collect()
}

/// Drops each of `entries` in which one of the keys `filters` was `written` with no value, and
/// returns those slips. YAML reads a list whose last item is commented out as null, and such an
/// entry must not match everything.
pub fn drop_blank<T>(entries: &mut Vec<T>, written: Json<'_>, filters: &[&str]) -> Vec<Invalid> {
    let mut written = written.items().into_iter().flatten().enumerate();
    let mut slips = Vec::new();
    entries.retain(|_| {
        let slip = written.next().and_then(|(index, entry)| {
            let mut members = entry.members().ok()?.into_iter();
            let slip = members.find_map(|(key, value)| {
                Some(
                    blank(value)
                        .filter(|_| filters.contains(&&*key))?
                        .within(&key),
                )
            });
            Some(slip?.within_item(index))
        });
        slip.map(|slip| slips.push(slip)).is_none()
    });
    slips
}

/// The slip, if `value` is null, or is a map with a null at any depth.
pub fn blank(value: Json<'_>) -> Option<Invalid> {
    let slip = || Invalid::new("has no value; give it one, or remove the key on purpose");
    if value.is_null() {
        return Some(slip());
    }
    let mut members = value.members().ok()?.into_iter();
    members.find_map(|(key, value)| Some(blank(value)?.within(&key)))
}

/// The slip, if the length of time that was `written` has the unit `M`, which means months.
pub fn months(written: Json<'_>) -> Option<Invalid> {
    let text = written.str().ok()?.filter(|text| text.contains('M'))?;
    let minutes = text.replace('M', "m");
    let cause = format!("`M` means months; write {minutes} for minutes");
    Some(Invalid::new(cause))
}

/// The first unknown key that has no value. Reading skips such a key, so each is given a value to
/// see whether its name is refused.
pub fn misspelt_blank_key<P: Rules>(written: Json<'_>) -> Option<Invalid> {
    let settings: Value = serde_json::from_str(written.text()).ok()?;
    nulls(&settings).into_iter().find_map(|pointer| {
        let mut filled = settings.clone();
        // `false` stands for `off`, so a key of `levels` also gets as far as the check of its name.
        *filled.pointer_mut(&pointer)? = false.into();
        let error = Settings::load::<P>(&filled.to_string()).err()?;
        error.is_unknown_name().then_some(error)
    })
}

/// The JSON pointer of each null.
fn nulls(value: &Value) -> Vec<String> {
    let within = |key: String, child| {
        let key = key.replace('~', "~0").replace('/', "~1");
        nulls(child)
            .into_iter()
            .map(move |rest| format!("/{key}{rest}"))
    };
    match value {
        Value::Null => vec![String::new()],
        Value::Object(members) => (members.iter())
            .flat_map(|(key, child)| within(key.clone(), child))
            .collect(),
        Value::Array(items) => (items.iter().enumerate())
            .flat_map(|(index, child)| within(index.to_string(), child))
            .collect(),
        _ => Vec::new(),
    }
}
