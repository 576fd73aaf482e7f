//! `hint --board -`: a board on each line of standard input, answered in order by a thread on each core.

use std::io::{self, BufRead, BufReader, Stdin};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};

use twenty48_shared::coach::Depth;
use twenty48_shared::protocol::{BoardHint, Error, ErrorCode};
use twenty48_shared::review::Hinter;
use twenty48_shared::text::printable;

use super::text;
use crate::args;
use crate::exit_status::{Exit, Outcome, error_json};
use crate::input_files::read_line;
use crate::output::Output;

/// A thread takes up to so many waiting lines at once, if each is quick. It then rates neighbouring positions of a game,
/// which share much of their search.
const QUICK_LINES_AT_ONCE: usize = 64;
/// So many answers for each thread may wait for an earlier one. That bounds the memory.
const WAITING_ANSWERS: usize = 4;

type Line = (u64, Result<String, Error>);

/// The answers to some lines, and how many of those were bad.
struct Answers {
    text: String,
    bad_lines: u64,
}

/// What the threads take turns at.
struct Input {
    lines: BufReader<Stdin>,
    count: u64,
    /// For each set of lines that is taken, the way to its answers. `None` once the input has ended.
    in_order: Option<SyncSender<Receiver<Answers>>>,
}

pub(super) fn run(out: &Output, args: args::Hint) -> Outcome {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let (in_order, all_answers) = mpsc::sync_channel(WAITING_ANSWERS * threads);
    let lines = BufReader::with_capacity(1 << 16, io::stdin());
    let shared = Arc::new((Mutex::new(Input { lines, count: 0, in_order: Some(in_order) }), args));
    for _ in 0..threads {
        let (shared, is_json) = (shared.clone(), out.json);
        // Nothing waits for them, because they may still wait for input when nobody reads the output any more.
        let thread = std::thread::Builder::new().spawn(move || work(&shared.0, &shared.1, is_json));
        thread.map_err(|cause| Error::no_thread(&cause))?;
    }
    let mut bad_lines = 0;
    for answers in all_answers.into_iter().flatten() {
        out.write(&answers.text)?;
        bad_lines += answers.bad_lines;
    }
    Ok(if bad_lines == 0 { Exit::Done } else { Exit::BadLines })
}

fn work(input: &Mutex<Input>, args: &args::Hint, is_json: bool) {
    let depth = args.coach_options.depth.unwrap_or_default();
    let at_once = if args.chance || depth > Depth::default() { 1 } else { QUICK_LINES_AT_ONCE };
    let mut hinter = Hinter::new(depth);
    let take = || input.lock().unwrap_or_else(PoisonError::into_inner).take(at_once);
    while let Some((lines, sender)) = take() {
        let mut answers = Answers { text: String::new(), bad_lines: 0 };
        for (number, line) in lines {
            // An empty line gets an error too, so that the answers stay level with the lines, but it fails nothing.
            let is_empty = line.as_ref().is_ok_and(|line| line.trim().is_empty());
            let hint = line.and_then(|line| {
                let game = args.board_options.setup_of(&line)?.start();
                Ok(BoardHint::new(&game, hinter.hint(game.position(), args.chance)))
            });
            answers.bad_lines += u64::from(hint.is_err() && !is_empty);
            answers.text += &describe(number, hint, is_json);
            answers.text.push('\n');
        }
        let _ = sender.send(answers);
    }
}

impl Input {
    /// Waits for one line, and takes those that have arrived with it. `None` at the end.
    fn take(&mut self, at_once: usize) -> Option<(Vec<Line>, SyncSender<Answers>)> {
        let in_order = self.in_order.take()?;
        let mut lines = Vec::new();
        let mut goes_on = true;
        while goes_on && (lines.is_empty() || (lines.len() < at_once && self.lines.buffer().contains(&b'\n')))
        {
            let line = read_line(&mut self.lines).transpose()?;
            goes_on = !line.as_ref().is_err_and(|error| error.code == ErrorCode::Storage);
            if line.as_ref().is_err_and(|error| error.code == ErrorCode::TooLarge) {
                goes_on = self.lines.skip_until(b'\n').is_ok();
            }
            let mut add = |line| {
                self.count += 1;
                lines.push((self.count, line));
            };
            match line {
                // A file with the line ends of an old Mac arrives as one line, which would be read as one tall board.
                Ok(text) => text.split('\r').for_each(|line| add(Ok(line.to_owned()))),
                error => add(error),
            }
        }
        let (sender, answers) = mpsc::sync_channel(1);
        in_order.send(answers).ok()?;
        self.in_order = goes_on.then_some(in_order);
        Some((lines, sender))
    }
}

fn describe(number: u64, hint: Result<BoardHint, Error>, is_json: bool) -> String {
    match hint.map_err(|error| error.at(format_args!("line {number}"))) {
        Ok(hint) if is_json => serde_json::to_string(&hint).unwrap_or_default(),
        Ok(hint) => text::line(&hint.hint),
        Err(error) if is_json => {
            let mut json = error_json(&error);
            json["error"]["line"] = number.into();
            json.to_string()
        }
        Err(error) => printable(&format!("error: {}", error.message)),
    }
}
