//! `completions`. The scripts ask this binary for each word, so that they know moves and game names.

use std::ffi::{OsStr, OsString};

use clap::{Arg, CommandFactory};
use clap_complete::engine::{
    ArgValueCandidates, ArgValueCompleter, CompletionCandidate, PathCompleter, ValueCompleter, complete,
};
use twenty48_shared::games::{Kind, Opponent};
use twenty48_shared::paths::Paths;
use twenty48_shared::protocol::{Call, call};

use crate::args::{BotCommand, Cli, Shell};
use crate::client::find_running;
use crate::exit_status::{Exit, Outcome};
use crate::learn::catalog::CATALOG;
use crate::output::Output;

pub(super) fn run(out: &Output, shell: Shell, words: Vec<OsString>) -> Outcome {
    let text = match shell {
        _ if !words.is_empty() => candidates(words),
        Shell::Bash => include_str!("../../completions/2048.bash").into(),
        Shell::Zsh => include_str!("../../completions/2048.zsh").into(),
        Shell::Fish => include_str!("../../completions/2048.fish").into(),
    };
    out.write(&text).map(|()| Exit::Done)
}

/// One candidate a line, which works because no name has a line break.
fn candidates(words: Vec<OsString>) -> String {
    let last = words.len() - 1;
    let wants_option = words[last].as_encoded_bytes().starts_with(b"-");
    let mut cli = Cli::command().mut_args(|arg| with_values("", arg)).mut_subcommands(|command| {
        let verb = command.get_name().to_owned();
        command.mut_args(|arg| with_values(&verb, arg))
    });
    let found = complete(&mut cli, words, last, std::env::current_dir().ok().as_deref()).unwrap_or_default();
    let values =
        found.iter().filter(|found| !found.is_hide_set()).map(|found| found.get_value().to_string_lossy());
    values
        .filter(|value| wants_option || !value.starts_with('-'))
        .map(|value| value.into_owned() + "\n")
        .collect()
}

fn with_values(verb: &str, arg: Arg) -> Arg {
    let values: fn() -> Vec<String> = match (verb, arg.get_id().as_str()) {
        (_, "game" | "games" | "on_game") => game_names,
        ("restore", "deleted_game") => deleted_names,
        (_, "source") => return arg.add(ArgValueCompleter::new(games_and_files)),
        (_, "file" | "save" | "safe_cells") => return arg.add(ArgValueCompleter::new(files)),
        (_, "bot" | "bots") => return arg.add(ArgValueCompleter::new(bots_and_files)),
        ("move", "moves") => moves,
        (_, "kind") => || Kind::ALL.iter().map(ToString::to_string).collect(),
        (_, "vs") => || Opponent::ALL.iter().map(ToString::to_string).collect(),
        (_, "table") => tables,
        (_, "lesson") => || CATALOG.iter().map(|unit| unit.name.to_string()).collect(),
        _ => return arg,
    };
    arg.add(ArgValueCandidates::new(move || values().into_iter().map(CompletionCandidate::new).collect()))
}

fn moves() -> Vec<String> {
    let mut words: Vec<_> = Kind::ALL.iter().flat_map(|kind| kind.moves()).map(ToString::to_string).collect();
    words.sort();
    words.dedup();
    words
}

/// Pressing Tab starts no daemon.
fn ask<C: Call>(call: &C) -> Option<C::Reply> {
    find_running(&Paths::from_env().ok()?).ok()??.connection.call(call, drop).ok()
}

fn game_names() -> Vec<String> {
    let report = ask(&call::List { all: true, progress: false }).unwrap_or_default();
    report.games.iter().map(|game| game.name.to_string()).collect()
}

fn deleted_names() -> Vec<String> {
    let report = ask(&call::ListDeleted {}).unwrap_or_default();
    report.games.iter().map(|game| game.summary.name.to_string()).collect()
}

fn tables() -> Vec<String> {
    ask(&call::Scores::default()).iter().flat_map(|report| &report.tables).map(ToString::to_string).collect()
}

fn games_and_files(start: &OsStr) -> Vec<CompletionCandidate> {
    with_files(game_names(), start)
}

fn bots_and_files(start: &OsStr) -> Vec<CompletionCandidate> {
    with_files([BotCommand::Coach(None), BotCommand::Random].map(|bot| bot.to_string()).into(), start)
}

fn with_files(words: Vec<String>, start: &OsStr) -> Vec<CompletionCandidate> {
    let fitting = words.into_iter().filter(|word| word.as_bytes().starts_with(start.as_encoded_bytes()));
    fitting.map(CompletionCandidate::new).chain(files(start)).collect()
}

/// As in a shell, a name that begins with a dot is offered once the dot is typed.
fn files(start: &OsStr) -> Vec<CompletionCandidate> {
    let start = start.to_string_lossy();
    let (folder, name) = start.split_at(start.rfind('/').map_or(0, |slash| slash + 1));
    let all = PathCompleter::file().complete(folder.as_ref()).into_iter();
    let fitting = all.filter(|found| found.get_value().to_string_lossy().starts_with(&*start));
    fitting.map(|found| if name.starts_with('.') { found.hide(false) } else { found }).collect()
}
