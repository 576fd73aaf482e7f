//! What the fuzz targets check of this crate's private readers. It is compiled only for them and for the tests.

#![allow(clippy::unwrap_used, reason = "a panic is how a fuzz target reports")]

use twenty48_shared::Export;
use twenty48_shared::games::{Seed, Setup};
use twenty48_shared::protocol::Score;
use twenty48_shared::protocol::call::Request;

use crate::highscores::{LineChanges, ScoreFile};
use crate::journal::{Checksum, reader};
use crate::server::rpc::{self, Incoming};

/// A highscore file keeps every line when one is added, and the new line reads back.
pub fn highscores(bytes: &[u8]) {
    // The file's last line serves as a name too, so that any name is tried.
    let name = String::from_utf8_lossy(bytes).lines().last().and_then(|name| name.parse().ok());
    let player = name.unwrap_or("Zoë 2".parse().unwrap());
    check_added_line(bytes, &Score { player, score: [4, 500, 2048, 42000][bytes.len() % 4] });
}

fn check_added_line(bytes: &[u8], line: &Score) {
    let before = ScoreFile::parse(bytes).unwrap();
    let changes = LineChanges { added: vec![line.clone()], removed: Vec::new() };
    let bytes = before.changed(&changes).unwrap();
    let after = ScoreFile::parse(&bytes).unwrap();
    let count = |file: &ScoreFile| file.scores().filter(|&other| other == line).count();
    assert_eq!(count(&after), count(&before) + 1);
    assert_eq!(after.scores().count(), before.scores().count() + 1);
    // A line that the new order would rank is made a comment.
    for (_, line, _) in before.ignored_lines() {
        assert!(String::from_utf8_lossy(&bytes).contains(line), "{line}");
    }
}

/// Whatever can be read of a journal is a game that can be exported and imported. Returns its moves, as the bytes stand and
/// with their checksums put right.
pub fn journal(bytes: &[u8]) -> [Option<usize>; 2] {
    [bytes, &with_right_checksums(bytes)].map(|journal| {
        let reading = reader::read(journal, "1".parse().unwrap(), &Default::default(), |_, _, _| {}).ok()?;
        assert!(reading.length <= journal.len() as u64);
        let export: Export = reading.history.export().to_string().parse().unwrap();
        assert_eq!(export.timeline.played(), reading.history.timeline.played());
        Some(reading.history.summary().moves)
    })
}

/// A fuzzer would never find these by itself.
fn with_right_checksums(bytes: &[u8]) -> Vec<u8> {
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let mut out = lines.next().unwrap_or_default().to_vec();
    let mut checksum = Checksum::after_header(&out);
    for (at, record, _) in lines.filter_map(|line| serde_json::from_slice::<(u64, _, String)>(line).ok()) {
        checksum.encode(at, &record, &mut out);
    }
    out
}

/// Whatever comes in, each error is one line of JSON. Returns how many there are.
pub fn request(bytes: &[u8]) -> usize {
    let mut errors = 0;
    for line in bytes.split(|&byte| byte == b'\n') {
        let messages = match rpc::parse(line) {
            Incoming::Single(message) => vec![message],
            Incoming::Batch(messages) => messages,
        };
        for message in messages {
            match (message.id, message.request) {
                (Some(id), Err(error)) => {
                    let mut answer = Vec::new();
                    rpc::write_outcome(&mut answer, &id, &Err(error));
                    assert_eq!(answer.iter().position(|&byte| byte == b'\n'), Some(answer.len() - 1));
                    serde_json::from_slice::<serde::de::IgnoredAny>(&answer).unwrap();
                    errors += 1;
                }
                (_, Ok(Request::New(new))) => drop(Setup::new(new.kind, &new.options, Seed::from_bits(1))),
                _ => {}
            }
        }
    }
    errors
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::journal::reader::{Failure, Tail};

    const JOURNAL: &[u8] = include_bytes!("../../cli/tests/formats/1/data/games/1.jsonl");

    #[test]
    fn the_checks_reach_all_of_their_samples() {
        let expected: serde_json::Value =
            serde_json::from_str(include_str!("../../cli/tests/formats/1/expected.json")).unwrap();
        let game = expected["games"].as_array().unwrap().iter().find(|game| game["id"] == 1).unwrap();
        assert_eq!(journal(JOURNAL), [Some(game["moves"].as_u64().unwrap() as usize); 2]);
        assert_eq!(request(b"{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"new\"}\n{\"id\":\"\\n\"}"), 1);
        highscores(include_bytes!("../../cli/tests/formats/1/data/highscores.txt"));
        highscores(b"T\x85 M\r\xef\xbb\xbfM\n");
        highscores(b"\xef\xbb\xbf\xef\xbb\xbf\r\n\xbb\xbf\r\n\xbb\xbf");
    }

    #[test]
    fn no_changed_byte_of_a_journal_goes_unnoticed() {
        let read =
            |bytes: &[u8]| reader::read(bytes, "1".parse().unwrap(), &Default::default(), |_, _, _| {});
        assert!(matches!(read(JOURNAL), Ok(reading) if reading.tail == Tail::Clean));
        for (place, flip) in (0..JOURNAL.len()).flat_map(|place| [0x01, 0x1e, 0x80].map(|flip| (place, flip)))
        {
            let mut bytes = JOURNAL.to_vec();
            bytes[place] ^= flip;
            match read(&bytes) {
                Ok(reading) => assert!(matches!(reading.tail, Tail::Damaged { .. }), "byte {place}"),
                Err(failure) => assert!(matches!(failure, Failure::BadHeader), "byte {place}"),
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Default::default() })]

        /// Removing and renaming a game's line rest on finding it again.
        #[test]
        fn any_name_reads_back_from_any_file_and_no_line_is_lost(
            file in proptest::collection::vec(proptest::sample::select(&b"AB 12,;\t\r\n\n\xe9\xc3\xa9\xff\xfe\0"[..]), 0..60),
            player in "[a01 ,;.#:|\"é太\u{a0}\u{3000}-]{1,12}".prop_filter_map("no name", |name| name.parse().ok()),
            score in prop_oneof![1..3000u64, 1..u64::MAX],
        ) {
            check_added_line(&file, &Score { player, score });
        }
    }
}
