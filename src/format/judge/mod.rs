//! The two judge formats, read as a stream.
