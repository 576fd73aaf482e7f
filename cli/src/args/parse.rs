//! From the words of the command line to a command, or to an error of two lines.

use std::ffi::OsString;

use clap::Parser;
use clap::error::ErrorKind;

use super::definition::{Cli, Command, Formatted, GameArg, Global, Moves};
use super::{errors, groups};
use crate::exit_status::{Outcome, Stop};

pub(crate) fn parse() -> Outcome<Cli> {
    let words: Option<Vec<String>> =
        std::env::args_os().skip(1).map(|word| word.into_string().ok()).collect();
    if let Some(cli) = words.and_then(parse_without_clap) {
        return Ok(cli);
    }
    let words = with_names_attached(std::env::args_os());
    Cli::try_parse_from(&words).map_err(|error| match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => {
            // Laying out the groups takes time, which only a request for help should pay.
            let _ = groups::with_grouped_help().try_get_matches_from(&words).err().unwrap_or(error).print();
            Stop::Quietly
        }
        _ => errors::explain(&error).into(),
    })
}

/// Turns `--player -=ACE=-` into `--player=-=ACE=-`, as clap would take that name for flags. A word that is spelled
/// like a flag is left alone, so that `--player --json` is still an error and names nobody.
fn with_names_attached(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    const FLAGS_WITH_NAMES: [&str; 4] = ["--player", "--name", "--game", "--match"];
    let is_name = |word: &OsString| match word.as_encoded_bytes() {
        [b'-', b'-'] | [b'-', b'-', b'a'..=b'z', ..] | [b'-', b'a'..=b'z' | b'V'] => false,
        other => other.starts_with(b"-"),
    };
    let mut words = words.peekable();
    let mut joined = Vec::new();
    while let Some(mut word) = words.next_if(|word| word != "--") {
        if FLAGS_WITH_NAMES.iter().any(|flag| word == *flag)
            && let Some(name) = words.next_if(is_name)
        {
            word.extend(["=".into(), name]);
        }
        joined.push(word);
    }
    joined.extend(words);
    joined
}

/// Parses plain `move` and `show`, which scripts and status bars run in loops. Setting up clap would take a fifth of their
/// whole time. `None` leaves the words to clap.
fn parse_without_clap(mut words: Vec<String>) -> Option<Cli> {
    let json = words.pop_if(|last| last == "--json").is_some();
    let is_plain = |word: &String| !word.starts_with('-');
    let show = |format| Command::Show { which: GameArg::default(), style: Formatted { format } };
    let command = match (&words.first()?[..], &words[1..]) {
        ("show", []) => show(None),
        ("show", [flag, text]) if flag == "--format" && is_plain(text) => show(Some(text.parse().ok()?)),
        ("move", moves @ [_, ..]) if moves.iter().all(is_plain) => {
            Command::Move(Moves { moves: words.split_off(1), ..Moves::default() })
        }
        _ => return None,
    };
    Some(Cli { command: Some(command), global: Global { json, ..Global::default() } })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The fields of the commands that `parse_without_clap` can return.
    fn describe(Cli { command, global: Global { game, json, color } }: Cli) -> String {
        let command = match command {
            Some(Command::Show { which, style }) => format!("show {:?} {:?}", which.game, style.format),
            Some(Command::Move(Moves { moves, quiet, style })) => {
                format!("move {moves:?} {quiet} {:?}", style.format)
            }
            _ => "another command".into(),
        };
        format!("{command} {game:?} {json} {color:?}")
    }

    #[test]
    fn parsing_without_clap_agrees_with_clap_on_every_short_command_line() {
        let words =
            ["show", "move", "left", "help", "--json", "--format", "{score}", "{bad}", "", "-", "--", "-h"];
        let mut lines = vec![Vec::<String>::new()];
        let mut taken = 0;
        for _ in 0..4 {
            lines = lines
                .iter()
                .flat_map(|line| words.map(|word| [&line[..], &[word.into()]].concat()))
                .collect();
            for (line, fast) in
                lines.iter().filter_map(|line| Some((line, parse_without_clap(line.clone())?)))
            {
                let slow =
                    Cli::try_parse_from(std::iter::once("2048").chain(line.iter().map(String::as_str)));
                assert_eq!(Some(describe(fast)), slow.ok().map(describe), "{line:?}");
                taken += 1;
            }
        }
        assert!(taken > 100, "{taken}");
    }
}
