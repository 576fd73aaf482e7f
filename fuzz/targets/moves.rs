//! Moves as people type them.

#![no_main]

use twenty48_shared::games::Kind;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for kind in Kind::ALL {
        match kind.parse_moves([text]) {
            Ok(moves) => assert_eq!(kind.parse_moves(moves.iter().map(|step| step.word())), Ok(moves)),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
});
