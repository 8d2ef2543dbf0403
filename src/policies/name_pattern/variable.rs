//! The variables in a rule's templates and conditions.

/// The stand-in for a random character that the cluster will pick.
pub const RANDOM: &str = "x";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable<'t> {
    Name,
    Namespace,
    /// The name of the Cluster API Cluster that the object belongs to.
    Cluster,
    /// The value of the rule's field.
    Value,
    /// A number of random characters, written as `random:5`.
    Random(u8),
    /// One less than the count at a path, written as `lastIndex:spec.completions`.
    LastIndex(&'t str),
    /// A field's path. One that starts with `@` is inside the list item that holds the rule's
    /// field.
    Path(&'t str),
}

impl<'t> Variable<'t> {
    pub fn of(text: &'t str) -> Self {
        if let Some(path) = text.strip_prefix("lastIndex:") {
            return Self::LastIndex(path);
        }
        let length = text
            .strip_prefix("random:")
            .and_then(|digits| digits.parse().ok());
        match text {
            "name" | "metadata.name" => Self::Name,
            "namespace" | "metadata.namespace" => Self::Namespace,
            "cluster" => Self::Cluster,
            "value" => Self::Value,
            path => length.map_or(Self::Path(path), Self::Random),
        }
    }
}
