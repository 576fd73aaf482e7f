//! A highscore file, which must keep every line when one is added.

#![no_main]
#![allow(dead_code)]

#[path = "../../daemon/src/store/highscores/sheet.rs"]
mod sheet;

use sheet::Sheet;
use twenty48_shared::protocol::Score;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (before, mut sheet) = (Sheet::parse(bytes), Sheet::parse(bytes));
    let line = Score { player: "Zoë 2".parse().unwrap(), score: 500 };
    sheet.put(&line, None);
    let after = Sheet::parse(&sheet.to_bytes());
    assert_eq!(after.count(&line), before.count(&line) + 1);
    assert_eq!(after.ranking().len(), before.ranking().len() + 1);
    assert!(after.unreadable().map(|(_, text)| text).eq(before.unreadable().map(|(_, text)| text)));
});
