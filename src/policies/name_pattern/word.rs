//! What the words in a rule's templates and conditions stand for.

/// What a random character, which the cluster will pick, is shown and judged as.
pub const RANDOM: &str = "x";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word<'t> {
    Name,
    Namespace,
    /// The name of the Cluster API Cluster that the object belongs to.
    Cluster,
    /// The value of the rule's field.
    Value,
    /// `random:5`
    Random(u8),
    /// It starts with `@` for one inside the list item that holds the rule's field.
    Path(&'t str),
}

impl<'t> Word<'t> {
    pub fn of(word: &'t str) -> Self {
        let length = word.strip_prefix("random:").and_then(|it| it.parse().ok());
        match word {
            "name" | "metadata.name" => Self::Name,
            "namespace" | "metadata.namespace" => Self::Namespace,
            "cluster" => Self::Cluster,
            "value" => Self::Value,
            path => length.map_or(Self::Path(path), Self::Random),
        }
    }
}
