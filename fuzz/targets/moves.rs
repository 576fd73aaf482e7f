//! Moves as people type them.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    twenty48_shared::fuzzing::moves(text);
});
