//! Reads an audit log, a line at a time.

use std::io::{self, BufRead, Read};

use fleetwarden_manifests::read::json_cause;

use super::event::Event;
use super::loss::{Loss, MAX_LOSSES};
use super::{Evidence, LogExtent};
use crate::Unread;

/// The limit on a line's length. An event holds its object twice at most, and etcd takes 1.5 MiB.
const MAX_LINE_BYTES: u64 = 16 << 20;

impl Evidence {
    /// Adds a log of JSON lines, in constant memory. A line that is no event makes the answer partial.
    pub fn read_log(&mut self, name: &str, mut log: impl BufRead) {
        let (mut line, mut number) = (Vec::new(), 0_u64);
        let (mut first_fault, mut faults) = (None, 0_u64);
        self.log.get_or_insert_default();
        loop {
            number += 1;
            let fault = match next_line(&mut log, &mut line) {
                Ok(Line::EndOfFile) => break,
                Ok(Line::TooLong) => Some("it is longer than 16 MiB".to_owned()),
                Ok(_) if line.trim_ascii().is_empty() => None,
                Ok(kind) => match serde_json::from_slice(&line) {
                    Ok(event) => {
                        self.add(&event);
                        None
                    }
                    Err(error) if kind == Line::Unterminated && error.is_eof() && number > 1 => {
                        self.note(&format!("{name} ends in half a line, which was left out"));
                        None
                    }
                    Err(error) => Some(format!("it is no audit event: {}", json_cause(&error))),
                },
                Err(error) => {
                    self.add_log_gap(format!("{name} from line {number}"), error.to_string());
                    break;
                }
            };
            faults += u64::from(fault.is_some());
            first_fault = first_fault.or(fault.map(|fault| (number, fault)));
        }
        if let Some((number, fault)) = first_fault {
            let more = (faults > 1).then(|| format!(" and {} more lines", faults - 1));
            self.add_log_gap(
                format!("{name}:{number}{}", more.unwrap_or_default()),
                fault,
            );
        }
    }

    /// Records a part of a log that could not be read, after which no policy is known to be ready.
    fn add_log_gap(&mut self, place: String, reason: String) {
        self.writes.has_gaps = true;
        self.add_unread(Unread::new(place, reason));
    }

    fn add(&mut self, event: &Event<'_>) {
        if !event.is_write()
            || self
                .namespace
                .as_ref()
                .is_some_and(|namespace| namespace != event.namespace())
        {
            return;
        }
        let LogExtent {
            writes,
            first,
            last,
        } = self.log.get_or_insert_default();
        *writes += 1;
        *first = (*first).into_iter().chain(event.time).min();
        *last = (*last).max(event.time);
        for policy in event.reached() {
            *self.reached.entry(policy).or_default() += 1;
        }
        for (policy, rule, outcome) in event.verdicts() {
            self.writes
                .count(policy, rule, outcome, event.namespace(), event.writer());
            if let Some(loss) = Loss::of(event, policy, rule, outcome) {
                self.record_loss(loss);
            }
        }
    }

    /// Records a loss once. A deploy tool repeats a refused deletion for ever, which must not crowd
    /// out a real loss.
    fn record_loss(&mut self, loss: Loss) {
        let alike = || {
            self.losses
                .iter()
                .filter(|kept| kept.happened == loss.happened)
        };
        let is_repeat = |kept: &Loss| {
            (&kept.name, &kept.namespace, &kept.resource)
                == (&loss.name, &loss.namespace, &loss.resource)
        };
        if alike().count() < MAX_LOSSES && !alike().any(is_repeat) {
            self.losses.push(loss);
        }
    }
}

#[derive(PartialEq)]
enum Line {
    Whole,
    /// A last line that has no newline yet.
    Unterminated,
    TooLong,
    EndOfFile,
}

fn next_line(log: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<Line> {
    line.clear();
    Ok(match log.take(MAX_LINE_BYTES).read_until(b'\n', line)? {
        0 => Line::EndOfFile,
        _ if line.ends_with(b"\n") => Line::Whole,
        _ if log.skip_until(b'\n')? > 0 => Line::TooLong,
        _ => Line::Unterminated,
    })
}
