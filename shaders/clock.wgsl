// Time, in microseconds, and what follows from it. `src/clock.rs` and `src/assets/timeline.rs` do
// the same sums. A 64-bit number is its low word, then its high.

const ANIMATED = (FEATURES & FEATURE_ANIMATED) != 0u;

fn multiply_wide(a: u32, b: u32) -> vec2u {
    let x = vec2u(a & 0xffffu, a >> 16u);
    let y = vec2u(b & 0xffffu, b >> 16u);
    let first = x.y * y.x + ((x.x * y.x) >> 16u);
    let second = x.x * y.y + (first & 0xffffu);
    return vec2u(a * b, x.y * y.y + (first >> 16u) + (second >> 16u));
}

fn clock_time(clock: vec4u, outer: vec2u) -> vec2u {
    let rate = clock.z ^ CLOCK_RATE_ONE;
    var scaled = outer;
    if clock.z != 0u {
        let low = multiply_wide(outer.x, rate);
        let high = multiply_wide(outer.y, rate);
        let middle = low.y + high.x;
        let top = high.y + u32(middle < low.y);
        scaled = (vec2u(low.x, middle) >> vec2u(CLOCK_RATE_SHIFT)) | (vec2u(middle, top) << vec2u(32u - CLOCK_RATE_SHIFT));
    }
    var time = scaled + clock.xy;
    time.y += u32(time.x < scaled.x);
    return select(time, vec2u(), time.y >= 0x80000000u);
}

// The time of a drawable in a row, with its playback at this address.
fn time_of(row: u32, playback: u32) -> vec2u {
    var time = view.clock;
    if has(heap(row + 2u).w, ROW_CLOCKED) {
        time = clock_time(heap(row + ROW_CLOCK_AT), time);
    }
    if playback != 0u {
        time = clock_time(heap(playback), time);
    }
    return time;
}

// How far through its cycle something is, as a 32-bit fraction.
fn phase_at(time: vec2u, rate: vec2u) -> u32 {
    return multiply_wide(time.x, rate.x).y + time.x * rate.y + time.y * rate.x;
}

fn fraction_of(phase: u32) -> f32 {
    return f32(phase >> 8u) / 16777216.0;
}

// The entry of the frame that a timeline shows.
fn entry_at(timeline: u32, time: vec2u) -> u32 {
    let header = table(timeline);
    if has(header.y, CLOCK_ENDS) {
        let end = table(timeline + 1u);
        if time.y > end.y || (time.y == end.y && time.x >= end.x) {
            return end.z;
        }
    }
    let phase = phase_at(time, header.zw);
    var low = 0u;
    var high = header.x - 1u;
    if has(header.y, CLOCK_EVEN) {
        // The phase was rounded down, so a step's first moment would fall short of it.
        low = multiply_wide(phase + 1u, header.x).y;
        high = low;
    }
    while low < high {
        let middle = (low + high) / 2u;
        if table(timeline + 2u + middle).x > phase {
            high = middle;
        } else {
            low = middle + 1u;
        }
    }
    return table(timeline + 2u + low).y;
}
