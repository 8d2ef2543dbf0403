//! A tree for each deletion, in which objects with the same cause share an entry.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use fleetwarden_manifests::text::{count, printable, some_of};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::upstream::azure;

use super::cause::Reason;
use super::{Cause, Deletions};

/// The number of objects that an entry names.
const SHOWN: usize = 3;

/// The number of lines of a message that are shown apart. Any more are joined to the last.
const LINES: usize = 12;

/// The prefix of each further line of a message, so that none can pass for our advice.
const QUOTE: &str = "> ";

/// Causes that differ only in their objects and in ids.
struct Group<'a> {
    causes: Vec<&'a Cause>,
    /// The objects at each step of the path that the causes share.
    path: Vec<BTreeSet<&'a ObjectId>>,
}

pub(super) fn of(deletions: &Deletions) -> String {
    let Deletions {
        stuck,
        in_progress,
        coverage,
    } = deletions;
    let mut text = String::new();
    let mut causes = 0;
    for deletion in in_progress.iter().chain(stuck) {
        let groups = groups(&deletion.causes);
        let state = if deletion.is_stuck {
            causes += groups.len();
            ""
        } else {
            ", in progress"
        };
        let object = ObjectId {
            kind: as_word(&deletion.object.kind).into_owned(),
            ..deletion.object.clone()
        };
        let title = format!("{object}, deleting for {}{state}", deletion.age);
        text += &format!("{}\n", printable(&title));
        let (own, below): (Vec<_>, Vec<_>) = groups
            .iter()
            .partition(|group| group.objects().eq([&deletion.object]));
        for group in own {
            text += &group.details(if below.is_empty() { "  " } else { "│ " });
        }
        text += &(branches(&below, 0, &deletion.object, "") + "\n");
    }
    let found = format!(
        "{}, {}",
        count(stuck.len(), "deletion"),
        count(causes, "cause")
    );
    let summary = match (stuck.len(), in_progress.len()) {
        (0, 0) if coverage.is_partial() => "Nothing that could be read is being deleted.".into(),
        (0, 0) => "Nothing is being deleted.".into(),
        (0, young) => format!(
            "{} in progress. For advice now, add --older-than 0s.",
            count(young, "deletion")
        ),
        (_, 0) => found,
        (_, young) => format!("{found}; {young} more in progress"),
    };
    text + &summary + "\n"
}

/// Quotes a kind or a condition's type unless it is a plain word, since it starts a line.
pub(super) fn as_word(name: &str) -> Cow<'_, str> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_./".contains(letter);
    if name.chars().all(is_plain) {
        name.into()
    } else {
        format!("{name:?}").into()
    }
}

fn groups(causes: &[Cause]) -> Vec<Group<'_>> {
    let mut alike: BTreeMap<_, Vec<&Cause>> = BTreeMap::new();
    for cause in causes {
        // An object that is too young for a last resort must not share that of an older one.
        let key = (
            &cause.object.kind,
            &cause.reason,
            without_ids(cause),
            &cause.note,
            cause.last_resort.is_some(),
        );
        alike.entry(key).or_default().push(cause);
    }
    let groups = alike.into_values().map(|causes| {
        let step = |depth: usize| {
            let objects: BTreeSet<_> = causes
                .iter()
                .map(|cause| cause.via.get(depth))
                .collect::<Option<_>>()?;
            let kind = &objects.first()?.kind;
            objects
                .iter()
                .all(|object| object.kind == *kind)
                .then_some(objects)
        };
        Group {
            path: (0..).map_while(step).collect(),
            causes,
        }
    });
    groups.collect()
}

/// The words of a message, without those that name one object or one request.
fn without_ids(cause: &Cause) -> Vec<&str> {
    let is_code = |word: &str| {
        word.starts_with(azure::LOGIN_ERROR_PREFIX)
            || word
                .parse()
                .is_ok_and(|status: u16| (400..600).contains(&status))
    };
    let names = || {
        cause
            .via
            .last()
            .into_iter()
            .chain([&cause.object])
            .map(|object| &*object.name)
    };
    let is_hook = matches!(
        cause.reason,
        Reason::PreDrainHook | Reason::PreTerminateHook
    );
    let is_id = |word: &str| {
        // One digit alone is as often part of a name, such as ec2.
        let digits = word.matches(|letter: char| letter.is_ascii_digit()).count();
        let is_numbered = digits > 1 || (digits == 1 && (word.contains('-') || word.len() == 1));
        let is_hex = word.len() > 7
            && word
                .chars()
                .all(|letter| letter.is_ascii_hexdigit() || letter == '-');
        let is_named = names().any(|name| word.starts_with(name) || word.ends_with(name));
        !is_hook && ((is_numbered && !is_code(word)) || is_hex || is_named)
    };
    let words = cause
        .message
        .split(|letter: char| !letter.is_alphanumeric() && letter != '-');
    let mut words = Vec::from_iter(
        words
            .filter(|word| !word.is_empty())
            .map(|word| if is_id(word) { "#" } else { word }),
    );
    words.dedup();
    words
}

/// The entries below one step.
fn branches(groups: &[&Group<'_>], depth: usize, top: &ObjectId, indent: &str) -> String {
    let (ends, deeper): (Vec<&Group<'_>>, Vec<_>) =
        groups.iter().partition(|group| group.path.len() <= depth);
    let mut by_kind: BTreeMap<&str, Vec<&Group<'_>>> = BTreeMap::new();
    for group in deeper {
        let first = group.path.get(depth).and_then(|objects| objects.first());
        by_kind
            .entry(first.map_or("", |object| &object.kind))
            .or_default()
            .push(group);
    }
    let mut left = ends.len() + by_kind.len();
    let mut next = |objects: BTreeSet<&ObjectId>| {
        left -= 1;
        let (fork, stem) = if left == 0 {
            ("└─ ", "   ")
        } else {
            ("├─ ", "│  ")
        };
        (
            format!("{indent}{fork}{}\n", label(&objects, top)),
            format!("{indent}{stem}"),
        )
    };
    let mut text = String::new();
    for group in ends {
        let (line, indent) = next(group.objects().collect());
        text += &(line + &group.details(&format!("{indent}  ")));
    }
    for groups in by_kind.into_values() {
        let (line, indent) = next(
            groups
                .iter()
                .filter_map(|group| group.path.get(depth))
                .flatten()
                .copied()
                .collect(),
        );
        text += &(line + &branches(&groups, depth + 1, top, &indent));
    }
    text
}

/// `Machine a`, or `5 Machines: a, b, c and 2 more`. A name has its namespace if that is not the top's.
fn label(objects: &BTreeSet<&ObjectId>, top: &ObjectId) -> String {
    let home = if top.namespace.is_empty() {
        &top.name
    } else {
        &top.namespace
    };
    let mut shown = home;
    let names = objects.iter().map(|object| {
        let (namespace, name) = (&object.namespace, &object.name);
        let is_known =
            namespace.is_empty() || std::mem::replace(&mut shown, namespace) == namespace;
        if is_known {
            name.clone()
        } else {
            format!("{namespace}/{name}")
        }
    });
    let (kind, names) = (
        objects.first().map_or("", |object| &object.kind),
        some_of(names, SHOWN),
    );
    printable(&match objects.len() {
        1 => format!("{kind} {names}"),
        many => format!("{many} {kind}s: {names}"),
    })
    .into_owned()
}

impl Group<'_> {
    fn objects(&self) -> impl Iterator<Item = &ObjectId> {
        self.causes.iter().map(|cause| &cause.object)
    }

    /// Prints the message and the advice of the first cause, which stands for the group.
    fn details(&self, indent: &str) -> String {
        let Some(Cause {
            message,
            note,
            fix,
            last_resort,
            ..
        }) = self.causes.iter().min_by_key(|cause| &cause.object)
        else {
            return String::new();
        };
        let lines = message
            .splitn(LINES, '\n')
            .map(str::trim_end)
            .filter(|line| !line.is_empty())
            .enumerate()
            .map(|(at, line)| format!("{}{line}", if at == 0 { "" } else { QUOTE }));
        let advice = (note.iter().cloned())
            .chain([format!("next: {fix}")])
            .chain(
                last_resort
                    .iter()
                    .map(|step| format!("last resort: {step}")),
            );
        lines
            .chain(advice)
            .map(|line| format!("{indent}{}\n", printable(&line)))
            .collect()
    }
}
