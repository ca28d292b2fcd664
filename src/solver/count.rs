//! How many routes there are.
