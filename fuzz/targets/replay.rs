//! The reader of 2048verse's replays, in both forms, and of its position codes.

#![no_main]

use twenty48_shared::formats::verse::{self, PositionCode};
use twenty48_shared::{Export, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = text::decode(bytes).0;
    drop(PositionCode::find(&text).map(|code| code.board(None)));
    match text.parse::<Export>() {
        Ok(export) => {
            let Ok(written) = verse::write(&export.timeline, &[]) else { return };
            for copy in [text::decode(&verse::to_latin1(&written)).0, export.to_string()] {
                let again = copy.parse::<Export>().unwrap().timeline;
                assert_eq!(again.now().score(), export.timeline.now().score());
                assert_eq!(verse::write(&again, &[]).unwrap(), written);
            }
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
