//! Respells a template so that Helm gives the result that the template's own controller would.
//!
//! All three use Go's text/template and Sprig. They differ in their delimiters, in a few functions,
//! and in what a missing key does. Only single words are replaced here; Helm does all the parsing.

/// The controller that a template is written for.
#[derive(Clone, Copy, PartialEq)]
pub enum Controller {
    ArgoCd,
    FluxOperator,
}

/// Go's option `missingkey`.
#[derive(Clone, Copy, PartialEq)]
pub enum MissingKey {
    /// A missing key has no value, and neither has any field of it.
    Invalid,
    /// A missing key has no value, and a field of it is an error. This is Helm's setting.
    Zero,
    /// A missing key is an error.
    Error,
}

#[derive(Clone, Copy)]
pub struct Dialect {
    pub controller: Controller,
    pub missing_key: MissingKey,
}

/// Argo CD holds these as maps of strings, in which `index` finds "" for a missing key.
const STRING_MAPS: [&str; 2] = [".metadata.labels", ".metadata.annotations"];

/// A piece of a template.
#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    /// Text outside the actions.
    Text(&'a str),
    Open,
    Close,
    /// A name, a number, a variable or a chain of fields.
    Word(&'a str),
    /// Anything else in an action, such as a space or a string.
    Other(&'a str),
}

impl Dialect {
    /// The template as Helm must get it. The definitions that it needs are added to `functions`.
    pub(super) fn for_helm(self, template: &str, functions: &mut String) -> String {
        let tokens = self.tokens(template);
        let (mut respelt, mut rest) = (String::new(), tokens.as_slice());
        while let [token, after @ ..] = rest {
            rest = after;
            respelt += &match (*token, self.controller) {
                (Token::Text(text), Controller::FluxOperator) => text.replace('{', r#"{{"{"}}"#),
                (Token::Text(text) | Token::Other(text), _) => text.to_owned(),
                (Token::Open, _) => "{{".to_owned(),
                (Token::Close, _) => "}}".to_owned(),
                (Token::Word("normalize"), Controller::ArgoCd) => {
                    r#"include "fleetwarden.normalize""#.to_owned()
                }
                (Token::Word("slugify"), _) => self.slugify(&mut rest, functions),
                (Token::Word("mustToYaml"), _) => "toYaml".to_owned(),
                (Token::Word("index"), Controller::ArgoCd) if starts_with_string_map(rest) => {
                    "get".to_owned()
                }
                (Token::Word(word), _) if respelt.ends_with(')') => word.to_owned(),
                (Token::Word(word), _) => self.chain(word),
            };
        }
        respelt
    }

    /// The chains of fields that a template reads from its data, such as `path.basename`.
    pub fn fields(self, template: &str) -> Vec<&str> {
        let fields = self.tokens(template).into_iter().filter_map(|token| {
            let Token::Word(word) = token else {
                return None;
            };
            word.strip_prefix('$').unwrap_or(word).strip_prefix('.')
        });
        fields.filter(|chain| !chain.is_empty()).collect()
    }

    /// Respells a chain of fields, such as `.a.b`, for this dialect's missing keys.
    fn chain(self, word: &str) -> String {
        let mut parts = word.split('.');
        let root = match parts.next().unwrap_or_default() {
            "inputs" if self.controller == Controller::FluxOperator => "$",
            root if root.is_empty() || root.starts_with('$') => root,
            _ => return word.to_owned(),
        };
        parts.fold(root.to_owned(), |chain, key| {
            // A word in capitals may be a method, and one in digits is part of a number.
            let is_key = key.starts_with(|first: char| first.is_lowercase() || first == '_');
            match (self.missing_key, chain.as_str()) {
                (MissingKey::Error, "") if is_key => format!("(index (pluck {key:?} .) 0)"),
                (MissingKey::Error, _) if is_key => format!("(index (pluck {key:?} {chain}) 0)"),
                (MissingKey::Invalid, _) if chain.contains('.') => format!("({chain}).{key}"),
                _ => format!("{chain}.{key}"),
            }
        })
    }

    /// A call that stands for `slugify`. It takes Argo CD's options from the tokens that follow.
    fn slugify(self, rest: &mut &[Token<'_>], functions: &mut String) -> String {
        let (text, limit, keeps_words) = match self.controller {
            Controller::ArgoCd => (
                r#"(include "fleetwarden.normalize" .)"#,
                take_argument::<u16>(rest).unwrap_or(50),
                take_argument(rest).unwrap_or(true),
            ),
            Controller::FluxOperator => (".", 63, true),
        };
        let name = format!(r#""fleetwarden.slugify.{limit}.{keeps_words}""#);
        if !functions.contains(&name) {
            let options = format!(r#""text" {text} "limit" {limit} "keepsWords" {keeps_words}"#);
            let call = format!(r#"include "fleetwarden.slug" (dict {options})"#);
            *functions += &["{{ define ", &name, " }}{{ ", &call, " }}{{ end }}"].concat();
        }
        format!("include {name}")
    }

    fn tokens(self, template: &str) -> Vec<Token<'_>> {
        let (open, close) = match self.controller {
            Controller::ArgoCd => ("{{", "}}"),
            Controller::FluxOperator => ("<<", ">>"),
        };
        let (mut tokens, mut rest) = (Vec::new(), template);
        while let Some((text, action)) = rest.split_once(open) {
            tokens.extend([Token::Text(text), Token::Open]);
            rest = action;
            while !rest.is_empty() {
                if let Some(after) = rest.strip_prefix(close) {
                    tokens.push(Token::Close);
                    rest = after;
                    break;
                }
                let (token, after) = first_token(rest);
                tokens.push(token);
                rest = after;
            }
        }
        tokens.push(Token::Text(rest));
        tokens
    }
}

/// The key whose absence made Helm fail, if the template was respelt for [`MissingKey::Error`].
pub(super) fn missing_key_in(message: &str) -> Option<&str> {
    let (_, rest) = message.rsplit_once("<index (pluck \"")?;
    let (key, rest) = rest.split_once('"')?;
    rest.contains("out of range").then_some(key)
}

/// Splits the first token from the inside of an action.
fn first_token(action: &str) -> (Token<'_>, &str) {
    let is_in_word = |letter: char| letter.is_alphanumeric() || "_.$".contains(letter);
    let end = match action.chars().next().unwrap_or_default() {
        first if is_in_word(first) => {
            let end = action.find(|letter| !is_in_word(letter));
            let (word, rest) = action.split_at(end.unwrap_or(action.len()));
            return (Token::Word(word), rest);
        }
        quote @ ('"' | '\'' | '`') => {
            let mut is_escaped = false;
            let closing = action.char_indices().skip(1).find(|(_, letter)| {
                let is_closing = *letter == quote && !is_escaped;
                is_escaped = *letter == '\\' && !is_escaped && quote != '`';
                is_closing
            });
            closing.map(|(at, _)| at + 1)
        }
        _ if action.starts_with("/*") => action.find("*/").map(|at| at + "*/".len()),
        first => Some(first.len_utf8()),
    };
    let (other, rest) = action.split_at(end.unwrap_or(action.len()));
    (Token::Other(other), rest)
}

/// The next argument of a call, if it is a word, and the tokens after it.
fn next_word<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(&'a str, &'t [Token<'a>])> {
    match tokens {
        [Token::Other(" "), rest @ ..] => next_word(rest),
        [Token::Word(word), rest @ ..] => Some((word, rest)),
        _ => None,
    }
}

fn starts_with_string_map(tokens: &[Token<'_>]) -> bool {
    next_word(tokens).is_some_and(|(word, _)| STRING_MAPS.contains(&word))
}

/// Takes the next argument of a call, if it is a literal of this type.
fn take_argument<T: std::str::FromStr>(tokens: &mut &[Token<'_>]) -> Option<T> {
    let (word, rest) = next_word(tokens)?;
    word.parse().ok().inspect(|_| *tokens = rest)
}
