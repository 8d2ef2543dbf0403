//! The waPC glue that every policy module shares.
