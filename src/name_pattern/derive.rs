//! The names that a rule finds in an object: those that are set, and those that will be derived.

use std::{borrow::Cow, cell::Cell};

use super::{
    format::LONGEST_NAME,
    rule::{Condition, OWN_NAME, Rule},
    subject::{Found, Spot, Subject},
    syntax::{self, Piece, RANDOM, Term},
};
use crate::{
    invalid::Invalid,
    json::{Json, Type},
    text,
};

/// A name to judge.
#[derive(Clone, Debug)]
pub struct Name<'n> {
    pub text: Cow<'n, str>,
    /// The rule's path to the field, and the position in each list on the way.
    pub field: &'n str,
    pub positions: Cow<'n, [usize]>,
    /// What the field holds. `None` when the name comes from the rule's `default`.
    pub value: Option<Cow<'n, str>>,
    /// The Cluster's name went into it, and only the object's own name stood for that.
    pub assumes_cluster: bool,
}

/// Something to read in place of what the object says, to see what would come of it.
#[derive(Clone, Copy, Debug)]
pub enum Swap<'s> {
    Name(&'s str),
    Cluster(&'s str),
    Field {
        path: &'s str,
        positions: &'s [usize],
        value: &'s str,
    },
}

/// A way of reading a subject.
#[derive(Clone, Copy)]
pub struct View<'s, 'a> {
    pub subject: &'s Subject<'a>,
    pub swap: Option<Swap<'s>>,
}

pub type Visit<'v> = &'v mut dyn FnMut(Result<Name<'_>, Invalid>);

impl<'s, 'a> View<'s, 'a> {
    pub fn of(subject: &'s Subject<'a>) -> Self {
        Self {
            subject,
            swap: None,
        }
    }

    /// Visits the names of `rule`, if its conditions on the object hold.
    pub fn names(self, rule: &'a Rule, visit: Visit<'_>) {
        match Scope::new(self, rule, "", Spot::default()).holds(false) {
            Ok(true) => self.visit(rule, Items::Picked, visit),
            Ok(false) => {}
            Err(error) => visit(Err(error)),
        }
    }

    /// Visits the names that `rule` would find if all of its conditions held.
    pub fn names_regardless(self, rule: &'a Rule, visit: Visit<'_>) {
        self.visit(rule, Items::All, visit);
    }

    fn visit(self, rule: &'a Rule, items: Items, visit: Visit<'_>) {
        for field in rule.field.iter() {
            let mut visit_field = |spot: Spot<'_, 'a>, found: Found<'a>| {
                let scope = Scope::new(self, rule, field, spot);
                if let Some(name) = scope.name(found, items).transpose() {
                    visit(name);
                }
            };
            match &**field {
                OWN_NAME | "metadata.namespace" => visit_field(Spot::default(), Ok(Json::NULL)),
                _ => self.subject.walk(field, &mut visit_field),
            }
        }
    }

    fn own_name(self) -> &'s str {
        match self.swap {
            Some(Swap::Name(name)) => name,
            _ => &self.subject.name,
        }
    }
}

/// Which items of a list are read.
#[derive(Clone, Copy, PartialEq)]
enum Items {
    /// Those that meet the rule's conditions on items.
    Picked,
    All,
}

/// What a [`Term`] stands for.
enum Value<'s> {
    Text(Cow<'s, str>),
    /// What is at a path.
    Json(Json<'s>, &'s str),
}

/// One rule at one place in an object.
struct Scope<'s, 'a> {
    view: View<'s, 'a>,
    rule: &'a Rule,
    field: &'a str,
    spot: Spot<'s, 'a>,
    assumes_cluster: Cell<bool>,
}

impl<'s, 'a> Scope<'s, 'a> {
    fn new(view: View<'s, 'a>, rule: &'a Rule, field: &'a str, spot: Spot<'s, 'a>) -> Self {
        let assumes_cluster = Cell::new(false);
        Self {
            view,
            rule,
            field,
            spot,
            assumes_cluster,
        }
    }

    fn name(&self, found: Found<'a>, items: Items) -> Result<Option<Name<'s>>, Invalid> {
        let rule = self.rule;
        // A list that cannot be read has no item for a condition to pick.
        if items == Items::Picked && !self.spot.positions.is_empty() && !self.holds(true)? {
            return Ok(None);
        }
        let value = self.value(found?)?;
        let text = match (&value, &rule.template, &rule.default) {
            (Some(value), None, _) => Some(self.label(value.clone())),
            (Some(value), Some(template), _) => {
                self.derive(template, &self.label(value.clone()))?
            }
            (None, None, Some(default)) => self.derive(default, &Cow::Borrowed(""))?,
            (None, Some(template), Some(default)) => match self.render(default, &"".into())? {
                Some(default) => self.derive(template, &default)?,
                None => None,
            },
            (None, _, None) => None,
        };
        Ok(text.map(|text| Name {
            text,
            field: self.field,
            positions: self.spot.positions.into(),
            value,
            assumes_cluster: self.assumes_cluster.get(),
        }))
    }

    /// What the field holds. As for the providers, an empty one is not set.
    fn value(&self, found: Json<'a>) -> Result<Option<Cow<'s, str>>, Invalid> {
        let value = match self.field {
            OWN_NAME => Some(self.view.own_name().into()),
            "metadata.namespace" => Some(self.view.subject.object.namespace.as_ref().into()),
            path => match self.swapped(path) {
                Some(value) => Some(value.into()),
                None => found.str().map_err(|error| self.place(error, path))?,
            },
        };
        // A provider's webhook filled in the default, and would do so again for another name.
        if let (Some(Swap::Name(_) | Swap::Cluster(_)), Some(default)) =
            (self.view.swap, &self.rule.default)
        {
            let before = Scope::new(
                View::of(self.view.subject),
                self.rule,
                self.field,
                self.spot,
            );
            if before.derive(default, &"".into())? == value {
                return Ok(None);
            }
        }
        Ok(value.filter(|value| !value.is_empty()))
    }

    fn label(&self, value: Cow<'s, str>) -> Cow<'s, str> {
        if self.rule.first_label {
            return text::split_at_byte(&value, b'.').0.to_owned().into();
        }
        value
    }

    /// Whether the rule's conditions on the list item hold, or those on the object.
    fn holds(&self, on_item: bool) -> Result<bool, Invalid> {
        for condition in self.rule.when.iter() {
            if condition.is_on_item() == on_item && !self.meets(condition)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn meets(&self, condition: &'a Condition) -> Result<bool, Invalid> {
        let value = self.choose(&condition.field, &"".into())?;
        if let Some(present) = condition.present {
            return Ok(value.is_some() == present);
        }
        let value = match value {
            Some(Value::Json(json, _)) if matches!(json.type_of(), Type::Bool | Type::Number) => {
                Some(json.text().into())
            }
            Some(value) => Some(self.text(value)?),
            None => None,
        };
        let matches = |globs| {
            value
                .as_ref()
                .is_some_and(|value| text::any_glob(globs, value))
        };
        Ok(condition.one_of.as_deref().is_none_or(matches)
            && !condition.not_in.as_deref().is_some_and(matches))
    }

    /// The name that the provider makes of a template. `None` if it makes none that can be bad.
    fn derive(
        &self,
        template: &'a str,
        value: &Cow<'s, str>,
    ) -> Result<Option<Cow<'s, str>>, Invalid> {
        let Some(mut name) = self.render(template, value)? else {
            return Ok(None);
        };
        if let Some(replacement) = &self.rule.replace_dots
            && name.contains('.')
        {
            name = name.replace('.', replacement).into();
        }
        let hashed = self
            .rule
            .hashed_over
            .is_some_and(|limit| name.len() > limit);
        Ok((!hashed).then_some(name))
    }

    /// `None` when a part is not set, since the object then says too little to tell the name.
    fn render(
        &self,
        mut template: &'a str,
        value: &Cow<'s, str>,
    ) -> Result<Option<Cow<'s, str>>, Invalid> {
        let mut name = Cow::Borrowed("");
        while let Some((piece, rest)) = syntax::piece(template) {
            let part = match piece {
                Piece::Literal(literal) => literal.into(),
                Piece::Choice(choice) => match self.choose(choice, value)? {
                    // Too long for a name however it is escaped, so its start will do.
                    Some(Value::Json(json, _))
                        if json.type_of() == Type::String
                            && json.text().len() > 8 * LONGEST_NAME =>
                    {
                        json.text().get(1..).unwrap_or_default().into()
                    }
                    Some(chosen) => self.text(chosen)?,
                    None => return Ok(None),
                },
            };
            if part.is_empty() {
                return Ok(None);
            } else if name.is_empty() && rest.is_empty() && part.len() <= LONGEST_NAME {
                return Ok(Some(part));
            } else if name.is_empty() {
                name = String::with_capacity(128).into();
            }
            // A little past the limit is enough to be refused, and keeps a long list cheap.
            let room = (LONGEST_NAME + 4).saturating_sub(name.len());
            let kept = part.get(..part.floor_char_boundary(room));
            name.to_mut().push_str(kept.unwrap_or_default());
            template = rest;
        }
        Ok(Some(name))
    }

    /// The first term that is set. An empty string gives way to any term after it.
    fn choose(
        &self,
        mut choice: &'a str,
        value: &Cow<'s, str>,
    ) -> Result<Option<Value<'s>>, Invalid> {
        loop {
            let (term, others) = syntax::term(choice);
            match (self.term(term, value)?, others) {
                (None, Some(others)) => choice = others,
                (Some(Value::Json(json, _)), Some(others)) if json.text() == r#""""# => {
                    choice = others;
                }
                (chosen, _) => return Ok(chosen),
            }
        }
    }

    fn term(&self, term: Term<'a>, value: &Cow<'s, str>) -> Result<Option<Value<'s>>, Invalid> {
        let (view, subject) = (self.view, self.view.subject);
        let text = match term {
            Term::Name => match &self.rule.shorten_name {
                Some(shorten) => shorten.apply(view.own_name()),
                None => view.own_name().into(),
            },
            Term::Namespace => subject.object.namespace.as_ref().into(),
            Term::Cluster => match (view.swap, subject.cluster()?) {
                (Some(Swap::Cluster(name)), _) | (_, Some(name)) => name.into(),
                (_, None) => {
                    self.assumes_cluster.set(!subject.is_cluster);
                    view.own_name().into()
                }
            },
            Term::Value => value.clone(),
            Term::Random(length) => (0..length).map(|_| RANDOM).collect(),
            Term::Quoted(template) => self.render(template, value)?.unwrap_or_default(),
            Term::Path(path) => match self.swapped(path) {
                Some(value) => value.into(),
                None => {
                    let json = self.read(path)?;
                    return Ok((!json.is_null()).then_some(Value::Json(json, path)));
                }
            },
        };
        Ok((!text.is_empty()).then_some(Value::Text(text)))
    }

    fn read(&self, path: &'a str) -> Found<'a> {
        if path.starts_with('@') {
            self.view
                .subject
                .get_inside(self.spot, path)
                .map_err(|error| self.place(error, "@"))
        } else if self.spot.positions.is_empty() {
            self.view.subject.get(path)
        } else {
            self.view.subject.get_once(path)
        }
    }

    fn text(&self, value: Value<'s>) -> Result<Cow<'s, str>, Invalid> {
        match value {
            Value::Text(text) => Ok(text),
            Value::Json(json, path) => {
                let text = json.str().map_err(|error| self.place(error, path))?;
                Ok(text.unwrap_or_default())
            }
        }
    }

    fn swapped(&self, wanted: &str) -> Option<&'s str> {
        let Some(Swap::Field {
            path,
            positions,
            value,
        }) = self.view.swap
        else {
            return None;
        };
        let same_item = positions.is_empty() || positions == self.spot.positions;
        (same_item && path == self.absolute(wanted)).then_some(value)
    }

    /// `path` with the path of the list item in place of an `@`.
    fn absolute<'p>(&self, path: &'p str) -> Cow<'p, str> {
        match (path.strip_prefix('@'), self.field.rsplit_once("[]")) {
            (Some(inside), Some((list, _))) => [list, "[]", inside].concat().into(),
            _ => path.into(),
        }
    }

    #[cold]
    fn place(&self, error: Invalid, path: &str) -> Invalid {
        error.within(&syntax::locate(&self.absolute(path), self.spot.positions))
    }
}
