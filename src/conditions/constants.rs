//! Macros that write the model in a constant.

/// A `Text` in a constant.
macro_rules! text {
    ($text:expr) => {
        std::borrow::Cow::Borrowed($text)
    };
}

/// A `List` in a constant.
macro_rules! list {
    ($($item:expr),* $(,)?) => {
        std::borrow::Cow::Borrowed(const { &[$($item),*] })
    };
}

/// `Names` in a constant.
macro_rules! names {
    ($($name:expr),* $(,)?) => {
        $crate::conditions::model::Names(list![$(text!($name)),*])
    };
}

/// The `KindName` of a row in the table of kinds.
macro_rules! kind {
    ($row:ident) => {
        $crate::kubernetes::KindName {
            group: text!($crate::kubernetes::kinds::$row.group),
            version: None,
            name: text!($crate::kubernetes::kinds::$row.name),
        }
    };
}

/// The state `name: types = status / reasons`.
macro_rules! state {
    ($name:literal: $($type_:tt)|+ = $status:ident $(/ $($reason:tt)|+)?) => {
        $crate::conditions::model::State {
            name: text!($name),
            types: names![$($type_),+],
            status: Some($crate::kubernetes::Status::$status),
            reasons: names![$($($reason),+)?],
            ..$crate::conditions::blank::STATE
        }
    };
}
