//! The core's tests, a module for each topic, in one program so that it is linked once.
//!
//! The property tests are seeded. `PROPTEST_CASES=20000 cargo test --test core field` runs one topic at length.

mod harness;
mod reference_impl;
mod strategies;

mod boundary;
mod edits;
mod eigenvalues;
mod engine;
mod field;
mod formula;
mod gram;
mod import;
mod learners;
mod lift;
mod perceptron;
mod presets;
mod reference;
mod scene;
mod selection;
