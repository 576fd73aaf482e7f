//! `--board` and `--heat`.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    twenty48_shared::fuzzing::board(text);
});
