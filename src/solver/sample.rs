//! Routes drawn at random.
