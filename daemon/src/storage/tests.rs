//! Properties of the readers, at a number of inputs that a process each would make too slow.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use twenty48_shared::protocol::Score;

use super::highscores::ScoreFile;
use super::journal_reader::{self, Failure, Tail};
use super::*;

#[test]
fn no_changed_byte_of_a_journal_goes_unnoticed() {
    let folder = tempfile::tempdir().unwrap();
    let records = vec![Record::Move("ld".into()), Record::Undo(1), Record::Move("r".into()), Record::Finish];
    let storage = Storage::new(folder.path());
    let id =
        storage.create_game(NewGame { records, ..NewGame::for_test() }, Place::Current).unwrap().history().id;
    let (whole, progress) = (std::fs::read(storage.games.path(id)).unwrap(), Default::default());
    assert!(
        matches!(journal_reader::read(&whole[..], id, &progress, |_, _, _| {}), Ok(reading) if reading.tail == Tail::Clean)
    );
    for (place, flip) in (0..whole.len()).flat_map(|place| [0x01, 0x1e, 0x80].map(|flip| (place, flip))) {
        let mut bytes = whole.clone();
        bytes[place] ^= flip;
        match journal_reader::read(&bytes[..], id, &progress, |_, _, _| {}) {
            Ok(reading) => assert!(matches!(reading.tail, Tail::Damaged { .. }), "byte {place}"),
            Err(failure) => assert!(matches!(failure, Failure::BadHeader), "byte {place}"),
        }
    }
}

#[test]
fn lines_with_stray_carriage_returns_and_byte_order_marks_read_the_same_after_a_score_is_added() {
    for bytes in [&b"T\x85 M\r\xef\xbb\xbfM\n"[..], b"\xef\xbb\xbf\xef\xbb\xbf\r\n\xbb\xbf\r\n\xbb\xbf"] {
        let before = ScoreFile::parse(bytes).unwrap();
        let score = Score { player: "ANN".parse().unwrap(), score: 4 };
        let after = ScoreFile::parse(&before.with_score(&score, None).unwrap()).unwrap();
        assert!(after.ignored_lines().map(|line| line.1).eq(before.ignored_lines().map(|line| line.1)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Default::default() })]

    /// Recording exactly once rests on finding the line again.
    #[test]
    fn any_name_reads_back_from_any_file_and_no_line_is_lost(
        file in proptest::collection::vec(proptest::sample::select(&b"AB 12,;\t\r\n\n\xe9\xc3\xa9\xff\xfe\0"[..]), 0..60),
        name in "[a01 ,;.#:|\"é太\u{a0}\u{3000}-]{1,12}",
        score in prop_oneof![1..3000u64, 1..u64::MAX],
    ) {
        let Ok(player) = name.parse() else { return Ok(()) };
        let (line, before) = (Score { player, score }, ScoreFile::parse(&file).unwrap());
        let after = ScoreFile::parse(&before.with_score(&line, None).unwrap()).unwrap();
        prop_assert_eq!(after.count(&line), before.count(&line) + 1);
        prop_assert_eq!(after.ranking().len(), before.ranking().len() + 1);
        prop_assert!(after.ignored_lines().map(|line| line.1).eq(before.ignored_lines().map(|line| line.1)));
    }
}
