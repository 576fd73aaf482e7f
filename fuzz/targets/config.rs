//! The config.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // In memory, because saving a config syncs it.
    let path = format!("/dev/shm/2048-fuzz-{}.toml", std::process::id());
    twenty48_shared::fuzzing::config(bytes, path.as_ref());
    std::fs::remove_file(path).unwrap();
});
