//! The reader of exports.

#![no_main]

use twenty48_shared::{Export, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let export = Export::split(&text::decode(bytes).0).swap_remove(0);
    match export.check() {
        Ok(checked) => {
            let moves = checked.timeline.played().len();
            let postscript = export.postscript(moves).unwrap_or_default();
            let again = Export::split(&format!("{checked}{postscript}")).swap_remove(0);
            assert_eq!(again.check().unwrap().to_string(), checked.to_string());
            assert_eq!(again.postscript(moves).unwrap(), postscript);
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
