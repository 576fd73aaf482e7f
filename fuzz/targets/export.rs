//! The reader of exports.

#![no_main]

use twenty48_shared::{Export, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match text::decode(bytes).0.parse::<Export>() {
        Ok(export) => assert_eq!(export.to_string().parse::<Export>().unwrap().to_string(), export.to_string()),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
