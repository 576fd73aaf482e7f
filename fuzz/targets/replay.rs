//! The reader of 2048verse's replays, in both forms, and of its position codes.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    twenty48_shared::fuzzing::replay(bytes);
});
