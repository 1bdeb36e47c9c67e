//! LDtk projects: reading them, and drawing their levels.

#![cfg(feature = "ldtk")]

mod aseprite;
mod bad_input;
#[path = "../common/corpus.rs"]
mod corpus;
mod fixture;
mod reading;
