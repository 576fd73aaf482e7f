//! What the fuzz targets check of this crate's private readers. It is compiled only for them and for the tests.

#![allow(clippy::unwrap_used, reason = "a panic is how a fuzz target reports")]

use twenty48_shared::Export;
use twenty48_shared::games::{Seed, Setup};
use twenty48_shared::protocol::Score;
use twenty48_shared::protocol::call::Request;

use crate::server::lines::{Line, Lines};
use crate::server::rpc;
use crate::storage::highscores::ScoreFile;
use crate::storage::journal_reader;
use crate::storage::record::Checksum;

/// A highscore file keeps every line when one is added, and the new line reads back.
pub fn highscores(bytes: &[u8]) {
    let before = ScoreFile::parse(bytes).unwrap();
    // The file's last line serves as a name too, so that any name is tried.
    let name = String::from_utf8_lossy(bytes).lines().last().and_then(|name| name.parse().ok());
    let line = Score {
        player: name.unwrap_or("Zoë 2".parse().unwrap()),
        score: [4, 500, 2048, 42000][bytes.len() % 4],
    };
    let after = ScoreFile::parse(&before.with_score(&line, None).unwrap()).unwrap();
    assert_eq!(after.count(&line), before.count(&line) + 1);
    assert_eq!(after.ranking().len(), before.ranking().len() + 1);
    assert!(after.ignored_lines().map(|line| line.1).eq(before.ignored_lines().map(|line| line.1)));
}

/// Whatever can be read of a journal is a game that can be exported and imported.
pub fn journal(bytes: &[u8]) {
    for journal in [bytes, &with_right_checksums(bytes)] {
        if let Ok(reading) =
            journal_reader::read(journal, "1".parse().unwrap(), &Default::default(), |_, _, _| {})
        {
            assert!(reading.length <= journal.len() as u64);
            drop(reading.history.summary());
            reading.history.export().to_string().parse::<Export>().unwrap();
        }
    }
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

/// Whatever comes in, each error is one line of JSON.
pub fn request(bytes: &[u8]) {
    let (mut lines, mut out) = (Lines::default(), Vec::new());
    for chunk in bytes.chunks(7).chain([&b"\n"[..]]) {
        lines.room().extend(chunk);
        while let Some(Line::Whole(line)) = lines.next() {
            let messages = match rpc::parse(line) {
                rpc::Incoming::Single(message) => vec![message],
                rpc::Incoming::Batch(messages) => messages,
            };
            for message in messages {
                match (message.id, message.request) {
                    (Some(id), Err(error)) => rpc::write_error(&mut out, &id, &error),
                    (_, Ok(Request::New(new))) => {
                        drop(Setup::new(new.kind, &new.options, Seed::from_bits(1)))
                    }
                    _ => {}
                }
            }
        }
    }
    for answer in out.split_inclusive(|&byte| byte == b'\n') {
        serde_json::from_slice::<serde::de::IgnoredAny>(answer).unwrap();
    }
}

#[test]
fn the_checks_pass_on_the_samples() {
    highscores(include_bytes!("../../cli/tests/formats/1/data/highscores.txt"));
    journal(include_bytes!("../../cli/tests/formats/1/data/games/1.jsonl"));
    request(b"{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"new\"}\n{\"id\":\"\\n\"}");
}
