//! Follows each deletion down its links.

use std::collections::{HashMap, HashSet};

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::NAMESPACE;
use fleetwarden_rules::upstream::is_fleet_group;

use super::holds::{self, Context};
use super::item::{Item, is_custom};
use super::links::Links;
use super::objects::Objects;
use super::{Cause, Deletion, Question};
use crate::ObjectSource;

/// The limit on a chain's length. Real chains have under ten links.
const MAX_DEPTH: usize = 50;

pub(super) fn deletions<S: ObjectSource>(
    objects: &Objects<'_, S>,
    question: &Question<'_>,
) -> Vec<Deletion> {
    let links = Links::new(&objects.items);
    let context = Context::new(objects, question);
    let deletions = topmost(starts(objects, &links), &links)
        .into_iter()
        .filter_map(|top| {
            let since = top.deletion_timestamp?;
            let mut walk = Walk {
                context: &context,
                links: &links,
                visited: HashMap::new(),
                path: Vec::new(),
                is_overdue: false,
            };
            let mut causes = walk.visit(top);
            let mut seen = HashSet::new();
            causes.retain(|cause| {
                seen.insert((
                    cause.object.clone(),
                    cause.reason.clone(),
                    cause.message.clone(),
                ))
            });
            if !walk.is_overdue {
                causes = causes.into_iter().map(Cause::in_progress).collect();
            }
            Some(Deletion {
                object: top.id.clone(),
                since,
                age: question.now.since(since),
                is_stuck: walk.is_overdue,
                causes,
            })
        });
    let mut deletions = Vec::from_iter(deletions);
    deletions.sort_by(|left, right| left.object.cmp(&right.object));
    deletions
}

/// The roots that are deleting, and what is deleting below the others.
fn starts<'a, S>(objects: &'a Objects<'_, S>, links: &Links<'a>) -> Vec<&'a Item> {
    let roots = objects
        .roots
        .iter()
        .filter_map(|id| Some(&**objects.items.get(id)?));
    let mut waiting = Vec::from_iter(roots);
    let (mut starts, mut visited) = (Vec::new(), HashSet::new());
    while let Some(item) = waiting.pop() {
        if !visited.insert(&item.id) {
            continue;
        }
        if item.is_deleting() {
            starts.push(item);
        } else if item.id.is(&NAMESPACE) {
            let all = objects.items.values().map(|content| &**content);
            waiting.extend(all.filter(|content| content.id.namespace == item.id.name));
        } else {
            waiting.extend(links.below(&item.id));
        }
    }
    starts.sort_by_key(|item| &item.id);
    starts
}

/// A cluster's controllers wait for none of Kubernetes' own kinds but a Namespace, so a pod that
/// happens to be ending must not hide what their conditions say.
fn can_wait_for(parent: &ObjectId, child: &ObjectId) -> bool {
    !is_fleet_group(&parent.group) || is_custom(&child.group) || child.is(&NAMESPACE)
}

/// The objects that are below no other. Of objects that own each other, the first is kept.
fn topmost<'a>(starts: Vec<&'a Item>, links: &Links<'a>) -> Vec<&'a Item> {
    let (mut tops, mut covered) = (Vec::new(), HashSet::new());
    for start in starts {
        if covered.contains(&start.id) {
            continue;
        }
        tops.push(start);
        let mut waiting = links.below(&start.id);
        while let Some(item) = waiting.pop() {
            if item.id != start.id && covered.insert(&item.id) {
                waiting.extend(links.below(&item.id));
            }
        }
    }
    tops.retain(|top| !covered.contains(&top.id));
    tops
}

struct Walk<'w, 'a, S> {
    context: &'w Context<'w, S>,
    links: &'w Links<'a>,
    /// Whether each visited object has a cause, or leads to one.
    visited: HashMap<&'a ObjectId, bool>,
    /// The path from the topmost object to the parent of the present one.
    path: Vec<&'a ObjectId>,
    /// Whether any visited object has been deleting for long enough to be stuck.
    is_overdue: bool,
}

impl<'a, S: ObjectSource> Walk<'_, 'a, S> {
    fn visit(&mut self, item: &'a Item) -> Vec<Cause> {
        self.visited.insert(&item.id, false);
        self.is_overdue |= self.context.is_overdue(item);
        let pause = item
            .is_deleting()
            .then(|| holds::pause(item, self.context))
            .flatten();
        let causes = match pause {
            // A pause also stops everything below the object.
            Some(pause) => self.with_paths(item, vec![pause]),
            None => self.below_and_own(item),
        };
        self.visited
            .insert(&item.id, item.is_deleting() || !causes.is_empty());
        causes
    }

    fn below_and_own(&mut self, item: &'a Item) -> Vec<Cause> {
        let (mut below, mut waits) = (Vec::new(), false);
        self.path.push(&item.id);
        for child in self.links.below(&item.id) {
            if !self.visited.contains_key(&child.id) && self.path.len() < MAX_DEPTH {
                below.extend(self.visit(child));
            }
            waits |=
                self.visited.get(&child.id) == Some(&true) && can_wait_for(&item.id, &child.id);
        }
        self.path.pop();
        if !item.is_deleting() {
            return below;
        }
        let own = holds::own(item, waits, &mut below, self.context);
        [self.with_paths(item, own), below].concat()
    }

    /// Sets each cause's path. A cause in another object is shown below `item`, unless that object
    /// is above it. An object whose own deletion is recent gets no last resort, however old its
    /// parent's is.
    fn with_paths(&self, item: &Item, mut causes: Vec<Cause>) -> Vec<Cause> {
        for cause in &mut causes {
            cause
                .last_resort
                .take_if(|_| !self.context.is_overdue(item));
            let path = self.path.iter().copied().chain([&item.id]);
            let path = path.take_while(|id| **id != cause.object);
            cause.via = path.skip(1).cloned().collect();
        }
        causes
    }
}
