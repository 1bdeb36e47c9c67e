//! The fuzz target. `scripts/fuzz` runs it.

#![no_main]

mod import;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    import::import(input);
});
