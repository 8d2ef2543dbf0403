//! Follows each deletion down its links.

use std::collections::{HashMap, HashSet};

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::NAMESPACE;
use fleetwarden_rules::upstream::is_fleet_group;

use super::holds::{self, Scene};
use super::item::{Item, is_custom};
use super::links::Links;
use super::objects::Objects;
use super::{Cause, Deletion, Question};
use crate::ObjectSource;

/// Real chains have under ten links.
const DEEPEST: usize = 50;

pub(super) fn deletions<S: ObjectSource>(
    objects: &Objects<'_, S>,
    question: &Question<'_>,
) -> Vec<Deletion> {
    let links = Links::new(&objects.items);
    let scene = Scene::new(objects, question);
    let deletions = topmost(starts(objects, &links), &links)
        .into_iter()
        .filter_map(|top| {
            let since = top.deleted?;
            let mut walk = Walk {
                scene: &scene,
                links: &links,
                met: HashMap::new(),
                path: Vec::new(),
                is_overdue: false,
            };
            let mut causes = walk.visit(top);
            let mut seen = HashSet::new();
            causes.retain(|it| {
                seen.insert((it.object.clone(), it.reason.clone(), it.message.clone()))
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
    deletions.sort_by(|a, b| a.object.cmp(&b.object));
    deletions
}

/// The roots that are deleting, and what is deleting below the others.
fn starts<'a, S>(objects: &'a Objects<'_, S>, links: &Links<'a>) -> Vec<&'a Item> {
    let roots = objects
        .roots
        .iter()
        .filter_map(|id| Some(&**objects.items.get(id)?));
    let mut waiting = Vec::from_iter(roots);
    let (mut starts, mut met) = (Vec::new(), HashSet::new());
    while let Some(item) = waiting.pop() {
        if !met.insert(&item.id) {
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

/// Those that are below no other. Of objects that own each other, the first stays.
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
    tops.retain(|it| !covered.contains(&it.id));
    tops
}

struct Walk<'w, 'a, S> {
    scene: &'w Scene<'w, S>,
    links: &'w Links<'a>,
    /// Whether each object that was met has a cause, or leads to one.
    met: HashMap<&'a ObjectId, bool>,
    /// From the topmost object to the one above the present one.
    path: Vec<&'a ObjectId>,
    /// Whether any object that was met has been deleting for long enough to be stuck.
    is_overdue: bool,
}

impl<'a, S: ObjectSource> Walk<'_, 'a, S> {
    fn visit(&mut self, item: &'a Item) -> Vec<Cause> {
        self.met.insert(&item.id, false);
        self.is_overdue |= self.scene.is_overdue(item);
        let pause = item
            .is_deleting()
            .then(|| holds::pause(item, self.scene))
            .flatten();
        let causes = match pause {
            // Nothing below it moves either.
            Some(pause) => self.placed(item, vec![pause]),
            None => self.below_and_own(item),
        };
        self.met
            .insert(&item.id, item.is_deleting() || !causes.is_empty());
        causes
    }

    fn below_and_own(&mut self, item: &'a Item) -> Vec<Cause> {
        let (mut below, mut waits) = (Vec::new(), false);
        self.path.push(&item.id);
        for child in self.links.below(&item.id) {
            if !self.met.contains_key(&child.id) && self.path.len() < DEEPEST {
                below.extend(self.visit(child));
            }
            waits |= self.met.get(&child.id) == Some(&true) && can_wait_for(&item.id, &child.id);
        }
        self.path.pop();
        if !item.is_deleting() {
            return below;
        }
        let own = holds::own(item, waits, &mut below, self.scene);
        [self.placed(item, own), below].concat()
    }

    /// A cause that lies with another object hangs below this one, unless that is above it.
    /// An object whose own deletion is young gets no last resort, however old the one above it is.
    fn placed(&self, item: &Item, mut causes: Vec<Cause>) -> Vec<Cause> {
        for cause in &mut causes {
            cause.last_resort.take_if(|_| !self.scene.is_overdue(item));
            let way = self.path.iter().copied().chain([&item.id]);
            let way = way.take_while(|it| **it != cause.object);
            cause.via = way.skip(1).cloned().collect();
        }
        causes
    }
}
