//! The fuzz target. `scripts/fuzz` runs it.

#![no_main]

mod import;

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};

const NUMBERS: &str = "0 1 2 3 -1 7 63 64 65 0.5 0.001 -0.25 1e-40 1e20 3e38 -3e38 255 16384 65535 \
    65536 262143 4194304 -4194304 536870912 -536870912 2147483647 -2147483648 4294967295";

// Inputs that no importer accepts are not kept, or the search would stay in the JSON and XML parsers.
fuzz_target!(|input: &[u8]| -> Corpus {
    if import::import(input) > 0 { Corpus::Keep } else { Corpus::Reject }
});

// Most changes to bytes only break the syntax, so half of the time a whole number is replaced.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let in_number = |byte: &u8| matches!(byte, b'0'..=b'9' | b'-' | b'.');
    let starts =
        (1..size).filter(|&at| in_number(&data[at]) && b"\"':=[, >".contains(&data[at - 1]));
    let (starts, numbers): (Vec<_>, Vec<_>) = (starts.collect(), NUMBERS.split(' ').collect());
    if seed % 2 == 0 || starts.is_empty() {
        return fuzzer_mutate(data, size, max_size);
    }
    let start = starts[(seed >> 12) as usize % starts.len()];
    let old = data[start..size].iter().take_while(|&byte| in_number(byte) || *byte == b'e').count();
    let new = numbers[(seed >> 1) as usize % numbers.len()].as_bytes();
    let changed = [&data[..start], new, &data[start + old..size]].concat();
    let size = changed.len().min(max_size);
    data[..size].copy_from_slice(&changed[..size]);
    size
});
