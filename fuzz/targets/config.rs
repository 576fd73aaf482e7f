//! The config, which must still be readable after a setting is written to it.

#![no_main]

use std::path::PathBuf;

use twenty48_shared::config::Config;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = PathBuf::from(format!("/dev/shm/2048-fuzz-{}.toml", std::process::id()));
    std::fs::write(&path, bytes).unwrap();
    let reading = Config::read(&path).unwrap();
    if reading.error.is_none() {
        let mut changed = reading.config.clone();
        changed.sound ^= true;
        changed.save_changes(&reading.config, &path).unwrap();
        assert_eq!(Config::read(&path).unwrap().config, changed);
    }
    std::fs::remove_file(path).unwrap();
});
