//! Copies of a JSON file with one value changed to an awkward one.

use serde_json::{Value, json};

/// Calls `check` with each value of `original` in turn replaced by each awkward one. Returns how
/// many copies it accepted, and how many it refused.
pub fn each_mutation(original: &Value, mut check: impl FnMut(&Value) -> bool) -> (usize, usize) {
    let awkward = json!([
        0,
        1,
        -1,
        0.5,
        1e-42,
        1e300,
        -1e300,
        65_536,
        4_194_304,
        -4_194_304,
        i32::MAX,
        i32::MIN,
        u32::MAX,
        u64::MAX,
        "",
        "é",
        null,
        true,
        [],
        {},
    ]);
    let (mut pointers, mut counts) = (vec![String::new()], (0, 0));
    while let Some(pointer) = pointers.pop() {
        match original.pointer(&pointer).unwrap() {
            Value::Object(map) => pointers.extend(map.keys().map(|key| format!("{pointer}/{key}"))),
            Value::Array(list) => {
                pointers.extend((0..list.len()).map(|i| format!("{pointer}/{i}")))
            }
            _ => {}
        }
        let mut copy = original.clone();
        for value in awkward.as_array().unwrap() {
            // Shown only if the test fails, where the last line is the culprit.
            println!("{pointer} = {value}");
            *copy.pointer_mut(&pointer).unwrap() = value.clone();
            *(if check(&copy) { &mut counts.0 } else { &mut counts.1 }) += 1;
        }
    }
    counts
}
