//! From the words of the command line to a command, or to an error of two lines.

use std::error::Error as _;

use clap::Parser;
use clap::error::{ContextKind, ErrorKind};
use twenty48_shared::Invalid;
use twenty48_shared::games::Kind;

use super::{Cli, Command, Formatted, Global};
use crate::outcome::{Outcome, Stop};

pub(crate) fn parse() -> Outcome<Cli> {
    let words: Option<Vec<String>> =
        std::env::args_os().skip(1).map(|word| word.into_string().ok()).collect();
    if let Some(cli) = words.and_then(shortcut) {
        return Ok(cli);
    }
    Cli::try_parse().map_err(|error| match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => {
            let _ = error.print();
            Stop::Quietly
        }
        _ => in_two_lines(&error).into(),
    })
}

/// Clap's errors run to several paragraphs; ours have one line for the cause and one for the way out.
fn in_two_lines(error: &clap::Error) -> Invalid {
    if let Some(invalid) = error.source().and_then(|source| source.downcast_ref::<Invalid>()) {
        let argument = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
        return match argument.split(' ').next().filter(|name| name.starts_with("--")) {
            Some(flag) => invalid.clone().at(flag),
            None => invalid.clone(),
        };
    }
    if let Some(word) = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string) {
        let is_move = Kind::ALL.iter().flat_map(|kind| kind.moves()).any(|step| step.word() == word);
        if let Some(verb) = word.parse::<Kind>().map(|_| "new").ok().or(is_move.then_some("move")) {
            return Invalid::new(format!("'{word}' is not a command"))
                .hint(format!("did you mean: 2048 {verb} {word}"));
        }
    }
    let text = error.render().to_string();
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    let tip =
        text.lines().find_map(|line| line.trim().strip_prefix("tip: ").filter(|tip| tip.contains("similar")));
    let usage =
        text.lines().find_map(|line| line.strip_prefix("Usage: ")).map(|usage| format!("usage: {usage}"));
    Invalid::new(one_line(cause)).hint(tip.map(one_line).or(usage).unwrap_or("see: 2048 --help".into()))
}

/// What scripts and status bars run in loops. Setting up clap would take a fifth of their whole time.
fn shortcut(mut words: Vec<String>) -> Option<Cli> {
    let json = words.pop_if(|last| last == "--json").is_some();
    let is_plain = |word: &String| !word.starts_with('-');
    let command = match (&words.first()?[..], &words[1..]) {
        ("show", []) => Command::Show(Formatted::default()),
        ("show", [flag, text]) if flag == "--format" && is_plain(text) => {
            Command::Show(Formatted { format: Some(text.parse().ok()?) })
        }
        ("move", moves @ [_, ..]) if moves.iter().all(is_plain) => {
            Command::Move { moves: words.split_off(1) }
        }
        _ => return None,
    };
    Some(Cli { command: Some(command), global: Global { json, ..Global::default() } })
}
