//! The `tilestage` program, run as a user runs it.

#[path = "../common/corpus.rs"]
mod corpus;
mod failures;
mod folder;
#[cfg(target_os = "linux")]
mod limits;
#[path = "../files/oversized.rs"]
#[cfg(target_os = "linux")]
mod oversized;
mod render;
#[cfg(target_os = "linux")]
#[path = "../common/screen.rs"]
mod screen;
#[cfg(target_os = "linux")]
mod view;
