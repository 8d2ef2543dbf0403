//! The names that a rule finds in an object: those that are set, and those that will be derived.

use std::borrow::Cow;
use std::cell::Cell;

use super::fields::{FieldResult, ListItem, ObjectFields};
use super::format::MAX_NAME_BYTES;
use super::rule::{NameRule, OWN_NAME, Shorten, When};
use super::variable::{RANDOM, Variable};
use crate::value::invalid::Invalid;
use crate::value::json::{Json, Type};
use crate::value::template::{self, Term};
use crate::value::{path, placeholder, text};

/// A name to judge.
pub struct Name<'n, 'a> {
    pub text: &'n str,
    /// The rule's path to the field, and the position in each list on the way.
    pub field: &'a str,
    pub positions: &'n [usize],
    /// The field's value, or `None` if the name comes from the rule's `default` or is missing.
    pub value: Option<&'n str>,
    /// Whether the name is derived from the Cluster's, which was guessed to equal the object's own.
    pub assumes_cluster: bool,
}

/// A value to read in place of the object's own, to see which names would result.
#[derive(Clone, Copy, Debug)]
pub enum Substitution<'s> {
    Name(&'s str),
    Cluster(&'s str),
    Field {
        path: &'s str,
        positions: &'s [usize],
        value: &'s str,
    },
}

/// An object, read as it is or with one substitution.
#[derive(Clone, Copy)]
pub struct ObjectView<'s, 'a> {
    pub fields: &'s ObjectFields<'a>,
    pub substitution: Option<Substitution<'s>>,
}

pub type VisitName<'v, 'a> = &'v mut dyn FnMut(Result<&Name<'_, 'a>, Invalid>);

const OWN_NAMESPACE: &str = "metadata.namespace";

impl<'s, 'a> ObjectView<'s, 'a> {
    pub fn of(fields: &'s ObjectFields<'a>) -> Self {
        Self {
            fields,
            substitution: None,
        }
    }

    /// Visits the names of `rule`, if its conditions on the object hold.
    pub fn names(&self, rule: &'a NameRule, visit: VisitName<'_, 'a>) {
        self.visit(rule, ConditionMode::Tested, visit);
    }

    /// Visits the names that `rule` would find if all of its conditions held.
    pub fn names_ignoring_conditions(&self, rule: &'a NameRule, visit: VisitName<'_, 'a>) {
        self.visit(rule, ConditionMode::Assumed, visit);
    }

    fn visit(&self, rule: &'a NameRule, conditions: ConditionMode, visit: VisitName<'_, 'a>) {
        let mut evaluation = Evaluation {
            view: self,
            rule,
            field: "",
            list_item: ListItem::default(),
            shorten_name: rule.shorten_name.as_ref(),
            assumes_cluster: Cell::new(false),
        };
        if conditions == ConditionMode::Tested && !rule.when.is_empty() {
            match evaluation.holds(false) {
                Ok(true) => {}
                Ok(false) => return,
                Err(error) => return visit(Err(error)),
            }
        }
        for path in rule.field.iter() {
            evaluation.field = path;
            evaluation.assumes_cluster.set(false);
            if rule.keys || path::has_each(path) {
                evaluation.visit_items(path, conditions, visit);
            } else if let Err(error) = evaluation
                .value(path)
                .and_then(|value| evaluation.visit(&value, visit))
            {
                visit(Err(error));
            }
        }
    }

    fn own_name(&self) -> &'s str {
        match self.substitution {
            Some(Substitution::Name(name)) => name,
            _ => &self.fields.name,
        }
    }
}

/// Whether a rule's `when` conditions are tested or assumed to hold.
#[derive(Clone, Copy, PartialEq)]
enum ConditionMode {
    Tested,
    Assumed,
}

/// The value of a [`Variable`].
enum Resolved<'s> {
    Text(Cow<'s, str>),
    /// The JSON at a path, and that path.
    Json(Json<'s>, &'s str),
}

impl<'s> Resolved<'s> {
    fn unless_empty(text: Cow<'s, str>) -> Option<Self> {
        (!text.is_empty()).then_some(Self::Text(text))
    }
}

/// One rule at one place in an object.
struct Evaluation<'s, 'a> {
    view: &'s ObjectView<'s, 'a>,
    rule: &'a NameRule,
    field: &'a str,
    list_item: ListItem<'s, 'a>,
    shorten_name: Option<&'a Shorten>,
    assumes_cluster: Cell<bool>,
}

impl<'s, 'a> Evaluation<'s, 'a> {
    /// The same evaluation, with another view or list item.
    fn at<'t>(
        &'t self,
        view: &'t ObjectView<'t, 'a>,
        list_item: ListItem<'t, 'a>,
    ) -> Evaluation<'t, 'a> {
        Evaluation {
            view,
            rule: self.rule,
            field: self.field,
            list_item,
            shorten_name: self.shorten_name,
            assumes_cluster: Cell::new(false),
        }
    }

    /// Visits the name in each list item that `path` leads through, or each key of the map there.
    fn visit_items(&self, path: &'a str, conditions: ConditionMode, visit: VisitName<'_, 'a>) {
        self.view.fields.walk(path, &mut |list_item, found| {
            let evaluation = self.at(self.view, list_item);
            let visit_item = || {
                // A list that cannot be read has no item for a condition to pick.
                let is_tested =
                    conditions == ConditionMode::Tested && !list_item.positions.is_empty();
                if is_tested && !evaluation.holds(true)? {
                    return Ok(());
                }
                if self.rule.keys {
                    return evaluation.visit_keys(found?, visit);
                }
                evaluation.visit(&evaluation.string(found?)?, visit)
            };
            if let Err(error) = visit_item() {
                visit(Err(error));
            }
        });
    }

    fn visit_keys(&self, map: Json<'a>, visit: VisitName<'_, 'a>) -> Result<(), Invalid> {
        let members = map
            .members()
            .map_err(|error| self.place(error, self.field))?;
        let mut keys = members.into_iter().map(|(key, _)| key);
        keys.try_for_each(|key| {
            self.view
                .fields
                .steps
                .update(|steps| steps.saturating_add(1));
            self.visit(&key, visit)
        })
    }

    /// The value of a field outside any list.
    fn value(&self, path: &'a str) -> Result<Cow<'s, str>, Invalid> {
        match path {
            OWN_NAME => Ok(self.view.own_name().into()),
            OWN_NAMESPACE => Ok(self.view.fields.object.namespace.as_ref().into()),
            _ => self.string(self.view.fields.get(path)?),
        }
    }

    /// The text of the field, which holds `found`.
    fn string(&self, found: Json<'a>) -> Result<Cow<'s, str>, Invalid> {
        match self.substituted(self.field) {
            Some(value) => Ok(value.into()),
            // A field that only has to be there may be of any type.
            None if self.rule.required && !self.rule.reads_text() => Ok(if found.is_null()
                || found.text() == r#""""# {
                ""
            } else {
                "set"
            }
            .into()),
            None => self.text(Resolved::Json(found, self.field)),
        }
    }

    /// Visits the name that results from the field's `value`. An empty value counts as not set, as
    /// it does for the providers.
    fn visit(&self, value: &str, visit: VisitName<'_, 'a>) -> Result<(), Invalid> {
        let rule = self.rule;
        let is_set = !value.is_empty() && !self.is_filled_in(value)?;
        if rule.required && value.is_empty() {
            let positions = self.list_item.positions;
            visit(Ok(&Name {
                text: "",
                field: self.field,
                positions,
                value: None,
                assumes_cluster: false,
            }));
            return Ok(());
        }
        let default;
        let mut text = match &rule.default {
            _ if is_set && rule.first_label => value.split('.').next().unwrap_or(value),
            _ if is_set => value,
            Some(template) => {
                default = self.render(template, "")?;
                &default
            }
            None => "",
        };
        let (derived, adjusted);
        if let Some(template) = rule
            .template
            .as_ref()
            .filter(|_| is_set || !text.is_empty())
        {
            derived = self.render(template, text)?;
            text = &derived;
        }
        if !is_set || rule.template.is_some() {
            let Some(name) = rule.adjust(text).filter(|_| !text.is_empty()) else {
                return Ok(());
            };
            adjusted = name;
            text = &adjusted;
        }
        visit(Ok(&Name {
            text,
            field: self.field,
            positions: self.list_item.positions,
            value: is_set.then_some(value),
            assumes_cluster: self.assumes_cluster.get(),
        }));
        Ok(())
    }

    /// Whether a provider's webhook filled in `value` as the default, and so would do it again for
    /// the name that is being tried.
    fn is_filled_in(&self, value: &str) -> Result<bool, Invalid> {
        let (Some(Substitution::Name(_) | Substitution::Cluster(_)), Some(template)) =
            (self.view.substitution, &self.rule.default)
        else {
            return Ok(false);
        };
        let unchanged = ObjectView::of(self.view.fields);
        let default = self.at(&unchanged, self.list_item).render(template, "")?;
        Ok(self.rule.adjust(&default).is_some_and(|name| name == value))
    }

    /// Whether the rule's conditions hold: those on the list item if `on_item`, or else those on
    /// the object.
    fn holds(&self, on_item: bool) -> Result<bool, Invalid> {
        // A condition tests the object's name, not what the provider cuts it to.
        let as_written = Evaluation {
            shorten_name: None,
            ..self.at(self.view, self.list_item)
        };
        for condition in self.rule.when.iter() {
            if condition.is_on_item() == on_item && !as_written.meets(condition)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn meets(&self, condition: &'a When) -> Result<bool, Invalid> {
        let text = |value| match value {
            Some(Resolved::Json(json, _))
                if matches!(json.type_of(), Type::Bool | Type::Number) =>
            {
                Ok(Some(json.text().into()))
            }
            value => value.map(|value| self.text(value)).transpose(),
        };
        let value = self.choose(&condition.field)?;
        if let Some(present) = condition.present {
            return Ok(value.is_some() == present);
        }
        if let (Some(globs), Some(Resolved::Json(list, path))) = (&condition.one_of, &value)
            && list.type_of() == Type::List
        {
            let items = list.each(Json::str_or_empty);
            let items = items.map_err(|error| self.place(error, path))?;
            return Ok(items.iter().any(|item| text::any_glob(globs, item)));
        }
        let value = text(value)?;
        if let Some(other) = condition.other() {
            let is_same = value == text(self.choose(other)?)?;
            return Ok(is_same == condition.same_as.is_some());
        }
        let matches = |globs| {
            value
                .as_ref()
                .is_some_and(|value| text::any_glob(globs, value))
        };
        let may_match =
            |globs| matches(globs) || value.as_deref().is_some_and(placeholder::is_open);
        Ok(condition.one_of.as_deref().is_none_or(matches)
            && !condition.not_in.as_deref().is_some_and(may_match))
    }

    fn render(&self, template: &'a str, value: &str) -> Result<String, Invalid> {
        // Rendering stops a little past the limit, which is enough for a denial and keeps a long
        // list cheap.
        template::render(template, MAX_NAME_BYTES + 4, &|variable| match self
            .variable(variable, value)?
        {
            // The string is too long for a name however it is escaped, so its start is enough.
            Some(Resolved::Json(json, _))
                if json.text().len() > 8 * MAX_NAME_BYTES && json.type_of() == Type::String =>
            {
                Ok(json.text().get(1..).unwrap_or_default().into())
            }
            Some(found) => self.text(found),
            None => Ok("".into()),
        })
    }

    /// The first term of a condition that is set. An empty string gives way to any term after it.
    fn choose(&self, choice: &'a str) -> Result<Option<Resolved<'s>>, Invalid> {
        let mut chosen = None;
        for term in template::terms(choice) {
            chosen = match term {
                Term::Word(variable) => self.variable(variable, "")?,
                Term::Quoted(template) => Resolved::unless_empty(self.render(template, "")?.into()),
            };
            match &chosen {
                Some(Resolved::Json(json, _)) if json.text() == r#""""# => {}
                Some(_) => break,
                None => {}
            }
        }
        Ok(chosen)
    }

    fn variable<'v>(
        &self,
        variable: &'a str,
        value: &'v str,
    ) -> Result<Option<Resolved<'v>>, Invalid>
    where
        's: 'v,
    {
        let (view, fields) = (self.view, self.view.fields);
        Ok(Resolved::unless_empty(match Variable::of(variable) {
            Variable::Name => match self.shorten_name {
                Some(shorten) => shorten.apply(view.own_name()),
                None => view.own_name().into(),
            },
            Variable::Namespace => fields.object.namespace.as_ref().into(),
            Variable::Cluster => match (view.substitution, fields.cluster()?) {
                (Some(Substitution::Cluster(name)), _) | (_, Some(name)) => name.into(),
                (_, None) => {
                    self.assumes_cluster.set(!fields.is_cluster);
                    view.own_name().into()
                }
            },
            Variable::Value => value.into(),
            Variable::Random(length) => RANDOM.repeat(length.into()).into(),
            Variable::LastIndex(path) => {
                let count = self.read(path)?.int();
                match count.map_err(|error| self.place(error, path))? {
                    Some(count @ 1..) => (count - 1).to_string().into(),
                    _ => return Ok(None),
                }
            }
            Variable::Path(path) => match self.substituted(path) {
                Some(value) => value.into(),
                None => {
                    let json = self.read(path)?;
                    return Ok((!json.is_null()).then_some(Resolved::Json(json, path)));
                }
            },
        }))
    }

    fn read(&self, path: &'a str) -> FieldResult<'a> {
        match path.strip_prefix('@') {
            Some(inside) => {
                let found = self.list_item.item.at(inside.trim_start_matches('.'));
                found.map_err(|error| self.place(error, "@"))
            }
            None => self.view.fields.get(path),
        }
    }

    fn text<'v>(&self, value: Resolved<'v>) -> Result<Cow<'v, str>, Invalid> {
        match value {
            Resolved::Text(text) => Ok(text),
            Resolved::Json(json, path) => {
                json.str_or_empty().map_err(|error| self.place(error, path))
            }
        }
    }

    fn substituted(&self, wanted: &str) -> Option<&'s str> {
        match self.view.substitution {
            Some(Substitution::Field {
                path,
                positions,
                value,
            }) if self.is_at(wanted, path, positions) => Some(value),
            _ => None,
        }
    }

    /// Whether `wanted` leads from here to `path`, in the list items at `positions`.
    fn is_at(&self, wanted: &str, path: &str, positions: &[usize]) -> bool {
        (positions.is_empty() || positions == self.list_item.positions)
            && path == self.absolute(wanted)
    }

    /// `path` with the path of the list item in place of an `@`.
    fn absolute<'p>(&self, path: &'p str) -> Cow<'p, str> {
        match (path.strip_prefix('@'), self.field.rsplit_once("[]")) {
            (Some(inside), Some((list, _))) => [list, "[]", inside].concat().into(),
            _ => path.into(),
        }
    }

    fn place(&self, error: Invalid, path: &str) -> Invalid {
        error.within(&path::locate(
            &self.absolute(path),
            self.list_item.positions,
        ))
    }
}
