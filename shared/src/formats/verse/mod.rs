//! The formats of 2048verse and other sites: replays, which are kept as `.vrs` files, and position codes.

mod binary_form;
mod current_form;
mod older_form;
mod position_code;

use std::sync::Arc;

pub(super) use self::binary_form::as_text as binary_as_text;
pub use self::position_code::PositionCode;
use crate::Invalid;
use crate::games::recording::{Recording, Turn};
use crate::games::{Direction, Event, Kind, Move, Options, Seed, Setup, Timeline, View};

fn trim_start(text: &str) -> &str {
    text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}')
}

pub(crate) fn is_replay(text: &str) -> bool {
    let text = trim_start(text);
    [older_form::START, binary_form::START].iter().any(|start| text.starts_with(start))
        || current_form::split_header(text).is_some()
}

/// The game at the end of the replay, and whether a move was taken back in it. Its seed follows from its content, so one
/// file always gives the same game.
pub(crate) fn read(text: &str) -> Result<(Timeline, bool), Invalid> {
    let text = trim_start(text);
    let read = match text.strip_prefix(binary_form::START) {
        Some(base64) => binary_form::read(base64),
        None => read_in_any_encoding(text).map(|recording| (recording, false)),
    };
    let (recording, has_undo) =
        read.map_err(|error| error.hint("the replay was changed or damaged, or follows other rules"))?;
    let seed = crc32fast::hash(recording.to_string().as_bytes());
    let recording = Arc::new(recording);
    let options = Options { size: Some(recording.size()), ..Options::default() };
    let setup = Setup::new(Kind::Classic, &options, Seed::from_bits(seed.into()))?;
    let mut timeline = Timeline::new(setup.with_recording(Some(recording.clone()))?);
    for turn in recording.moves() {
        timeline.play(Move::Go(turn.direction));
    }
    Ok((timeline, has_undo))
}

/// A file does not say its encoding. A short one in Latin-1 may pass for UTF-8, and then only its moves tell.
fn read_in_any_encoding(text: &str) -> Result<Recording, Invalid> {
    read_recording(text).or_else(|error| {
        let others = [text.bytes().map(char::from).collect(), older_form::from_code_page(text)];
        others.iter().find_map(|other| read_recording(other).ok()).ok_or(error)
    })
}

fn read_recording(text: &str) -> Result<Recording, Invalid> {
    match current_form::split_header(text) {
        Some((size, body)) => current_form::read(size, body),
        None => older_form::read(text.strip_prefix(older_form::START).unwrap_or(text)),
    }
}

/// The moves up to the cursor, in the current form. `times` has the milliseconds of each that is known; a recorded move
/// keeps its own.
pub fn write(timeline: &Timeline, times: &[Option<u64>]) -> Result<String, Invalid> {
    let setup = timeline.setup();
    let mut game = timeline.setup().start();
    let refuse =
        |what: &str| Invalid::new(format!("a .vrs file cannot hold {what}")).hint("leave out --as vrs");
    let board = match game.view() {
        View::Classic(_) if setup.options().one_merge => return Err(refuse("a game with --one-merge")),
        View::Classic(_) if setup.options().board.is_some() => return Err(refuse("a game with --board")),
        View::Classic(view) => view.board,
        _ => return Err(refuse(&format!("a game of {}, but only a classic one", setup.kind()))),
    };
    let turn = |direction, cell, value: u64, ms| Turn { direction, cell, rank: value.ilog2() as u8, ms };
    let mut turns: Vec<Turn> = match setup.recording() {
        Some(recording) => recording.opening().into(),
        None => {
            let cells = board.size().cells().filter(|&cell| board.get(cell) > 0);
            cells.map(|cell| turn(Direction::Up, cell, board.get(cell), None)).collect()
        }
    };
    let mut recorded = setup.recording().map_or(&[][..], |recording| recording.moves());
    let mut events = Vec::new();
    for (index, &step) in timeline.played().iter().enumerate() {
        events.clear();
        game.play_into(step, &mut events);
        if let Some(&same) = recorded.get(index).filter(|turn| Move::Go(turn.direction) == step) {
            turns.push(same);
            continue;
        }
        // From the first other move on, the game has left its recording.
        recorded = &[];
        if let Move::Go(direction) = step
            && let Some(&Event::Spawn { at, value }) = events.last()
        {
            let ms = times.get(index).and_then(|&ms| ms?.try_into().ok());
            turns.push(turn(direction, at, value, ms));
        }
    }
    Recording::new(board.size(), turns.into_iter().map(Ok)).map(|recording| current_form::write(&recording))
}

/// The bytes of a file, for a text that [`write()`] has given.
pub fn to_latin1(text: &str) -> Vec<u8> {
    text.chars().map(|letter| u8::try_from(letter).unwrap_or(b'?')).collect()
}
