//! The request reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    twenty48_daemon::fuzzing::request(bytes);
});
