//! A game as one portable text.
//!
//! Fields end in `;` and white space means nothing, so the text survives any rewrapping.

mod fields;
mod postscript;

use std::collections::HashSet;
use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::str::FromStr;
use std::sync::Arc;

use self::fields::{END, Fields, RECORDED_FORMAT, SEEDED_FORMAT, START, damaged, parse_yes_or_no};
pub use self::postscript::Postscript;
use crate::Invalid;
use crate::formats::verse;
use crate::games::{Game, Kind, Setup, Timeline};

/// The most games in one import. [`Export::split`] stops after one more.
pub const MAX_EXPORTS: usize = 1000;
const MOVES_A_GROUP: usize = 10;
const GROUPS_A_LINE: usize = 6;
const TURNS_A_LINE: usize = 7;

word_enum! {
    /// How a game stood when it was exported.
    pub enum Standing("standing") {
        /// It goes on.
        Unfinished = "unfinished",
        /// It goes on, and the win question is open.
        Asking = "asking",
        /// The player ended it.
        Finished = "finished",
        /// The rules ended it.
        Over = "over",
    }
}

/// A game's options, seed and moves, with a result that has been checked by playing them.
#[derive(Clone)]
pub struct Export {
    /// The game. Moves past the cursor are not written.
    pub timeline: Timeline,
    pub standing: Standing,
    pub assisted: bool,
}

/// The fields that state the result, and against which an import checks the moves.
fn result_fields(game: &Game, count: usize) -> [(&'static str, String); 4] {
    let numbers: Vec<u8> = game.fingerprint().into_iter().flat_map(u64::to_le_bytes).collect();
    let position = crc32fast::hash(&numbers);
    [
        ("count", count.to_string()),
        ("score", game.score().to_string()),
        ("won", yes_or_no(game.has_won()).into()),
        ("position", format!("{position:08x}")),
    ]
}

fn yes_or_no(yes: bool) -> &'static str {
    if yes { "yes" } else { "no" }
}

impl fmt::Display for Export {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let setup = self.timeline.setup();
        let moves = self.timeline.played();
        let format = if setup.recording().is_some() { RECORDED_FORMAT } else { SEEDED_FORMAT };
        writeln!(f, "2048 export; format: {format};\nkind: {};\nseed: {};", setup.kind(), setup.seed())?;
        for (name, value) in setup.options().given() {
            writeln!(f, "{name}: {value};")?;
        }
        if let Some(recording) = setup.recording() {
            f.write_str("recording:")?;
            for (index, turn) in recording.to_string().split_inclusive(',').enumerate() {
                write!(f, "{}{turn}", if index % TURNS_A_LINE == 0 { "\n  " } else { " " })?;
            }
            f.write_str(";\n")?;
        }
        f.write_str("moves:")?;
        for (index, group) in moves.chunks(MOVES_A_GROUP).enumerate() {
            f.write_str(if index % GROUPS_A_LINE == 0 { "\n  " } else { " " })?;
            f.write_str(&group.iter().map(|step| step.letter()).collect::<String>())?;
        }
        f.write_str(";\n")?;
        for (name, value) in result_fields(self.timeline.now(), moves.len()) {
            writeln!(f, "{name}: {value};")?;
        }
        writeln!(f, "standing: {};\nassisted: {};\nend;", self.standing, yes_or_no(self.assisted))
    }
}

impl FromStr for Export {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        Self::split(text).swap_remove(0).check()
    }
}

/// The text of one export, which has not been checked yet.
pub enum UncheckedExport {
    Ours {
        text: String,
        postscript: String,
    },
    /// A replay of 2048verse.
    Replay(String),
}

impl Export {
    /// Every export in a text, and equal ones once. A text without any gives one too: a replay of 2048verse, or one
    /// whose check says that it is none.
    pub fn split(text: &str) -> Vec<UncheckedExport> {
        let normalized = normalize(text);
        let hasher = RandomState::new();
        let mut seen = HashSet::new();
        let pieces = normalized.split(START).skip(1).flat_map(|text| {
            let trailers = text.split_inclusive(END).skip(1).chain([""]);
            text.split_inclusive(END).zip(trailers).enumerate()
        });
        // A further end without a start of its own is that of an export whose first line was lost.
        let texts = pieces.filter_map(|(index, (body, after))| match index {
            0 => Some((format!("{START}{body}"), after)),
            _ => (body.ends_with(END) && body.contains(";moves:")).then(|| (body.to_owned(), after)),
        });
        let is_new = |(text, _): &(String, _)| seen.insert(hasher.hash_one(text));
        let unchecked =
            |(text, after)| UncheckedExport::Ours { text, postscript: Postscript::find(after).into() };
        let mut exports: Vec<_> = texts.filter(is_new).take(MAX_EXPORTS + 1).map(unchecked).collect();
        if exports.is_empty() {
            exports.push(match verse::is_replay(text) {
                true => UncheckedExport::Replay(text.into()),
                false => UncheckedExport::Ours { text: String::new(), postscript: String::new() },
            });
        }
        exports
    }
}

impl UncheckedExport {
    /// What follows the export, whose game has so many moves.
    pub fn postscript(&self, moves: usize) -> Result<Postscript, Invalid> {
        match self {
            Self::Ours { postscript, .. } => Postscript::read(postscript, moves),
            Self::Replay(_) => Ok(Postscript::default()),
        }
    }

    /// Plays the moves, and compares the result with what the text claims.
    pub fn check(&self) -> Result<Export, Invalid> {
        self.check_with_progress(&mut |_, _| ControlFlow::Continue(()))
    }

    /// `report` is told now and then how many of how many moves have been played, and may stop the check.
    pub fn check_with_progress(&self, report: &mut ProgressCallback) -> Result<Export, Invalid> {
        let mut fields = match self {
            Self::Ours { text, .. } => Fields::split(text)?,
            Self::Replay(text) => {
                let (timeline, assisted) = verse::read(text)?;
                let standing = if timeline.now().is_over() { Standing::Over } else { Standing::Unfinished };
                return Ok(Export { timeline, standing, assisted });
            }
        };
        let kind: Kind = fields.required("kind", str::parse)?;
        let seed = fields.required("seed", str::parse)?;
        let recording = match fields.required("format", Ok)?.parse() {
            Ok(RECORDED_FORMAT) => Some(Arc::new(fields.required("recording", str::parse)?)),
            _ => None,
        };
        let mut timeline =
            Timeline::new(Setup::new(kind, &fields.options()?, seed)?.with_recording(recording)?);
        play(&mut timeline, fields.required("moves", Ok)?, report)?;
        for (name, actual) in result_fields(timeline.now(), timeline.played().len()) {
            let claimed = fields.required(name, Ok)?;
            if claimed != actual {
                return Err(damaged(format!(
                    "{name} is {}, but the moves give {actual}",
                    Invalid::quote(claimed)
                )));
            }
        }
        let standing = fields.required("standing", str::parse)?;
        let game = timeline.now();
        if game.is_over() != (standing == Standing::Over) || (standing == Standing::Asking && !game.has_won())
        {
            return Err(damaged(format!("standing is '{standing}', which does not follow from the moves")));
        }
        let assisted = fields.required("assisted", parse_yes_or_no)?;
        match fields.first_unread() {
            Some(name) => Err(damaged(format!("unknown field {}", Invalid::quote(name)))),
            None => Ok(Export { timeline, standing, assisted }),
        }
    }
}

/// Drops white space, mail's quote marks and quoted-printable's line breaks. No field has any of them.
fn normalize(text: &str) -> String {
    let is_ignored =
        |letter: &char| letter.is_whitespace() || matches!(letter, '>' | '=' | '\u{200b}' | '\u{feff}');
    text.split("=20")
        .flat_map(str::chars)
        .filter(|letter| !is_ignored(letter))
        .map(|c| c.to_ascii_lowercase())
        .collect()
}

type ProgressCallback<'a> = dyn FnMut(u64, u64) -> ControlFlow<()> + 'a;

fn play(timeline: &mut Timeline, letters: &str, report: &mut ProgressCallback) -> Result<(), Invalid> {
    const REPORT_EVERY: u64 = 1 << 14;
    let kind = timeline.setup().kind();
    for (number, letter) in (1u64..).zip(letters.chars()) {
        if number.is_multiple_of(REPORT_EVERY) && report(number, letters.len() as u64).is_break() {
            return Err(Invalid::new("the check was stopped"));
        }
        let quoted = || Invalid::quote(&letter.to_string());
        let step = kind
            .move_for(letter)
            .ok_or_else(|| damaged(format!("move {number}, {}, is unknown", quoted())))?;
        if !timeline.play(step) {
            let fault = if timeline.now().is_over() { "comes after the end" } else { "is blocked" };
            return Err(damaged(format!("move {number}, {step}, {fault}")));
        }
    }
    Ok(())
}
