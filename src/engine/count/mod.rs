//! Counting and sampling routes.
