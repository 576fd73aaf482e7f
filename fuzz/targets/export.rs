//! The reader of exports.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    twenty48_shared::fuzzing::export(bytes);
});
