//! The reader of binary replays.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    twenty48_shared::fuzzing::binary_replay(bytes);
});
