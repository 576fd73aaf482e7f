//! The commands, grouped by what people want to do, for `--help` and the manual page.

use std::fmt::Write;

use clap::{Command, CommandFactory};

use super::definition::Cli;

pub(crate) const GROUPS: [(&str, &[&str]); 7] = [
    ("Start here", &["attach", "new", "move", "show", "list", "daily", "learn", "stats"]),
    ("Play on", &["undo", "redo", "pause", "resume", "restart", "finish", "watch", "cold"]),
    ("Compete", &["race", "scores", "records"]),
    ("Get better", &["hint", "review", "practice", "replay", "explore"]),
    ("Keep and share games", &["rename", "delete", "restore", "export", "import"]),
    ("Run bots", &["simulate", "auto"]),
    ("Set up", &["daemon", "completions", "man", "help"]),
];

/// The command line, with a heading above each group in its help. clap has headings only for options.
pub(super) fn with_grouped_help() -> Command {
    let cli = Cli::command();
    let heading = *cli.get_styles().get_header();
    let mut commands = String::new();
    for (name, text) in command_lines() {
        if let Some((title, _)) = GROUPS.iter().find(|(_, names)| Some(names[0]) == name.as_deref()) {
            let _ = writeln!(commands, "\n{heading}{title}:{heading:#}");
        }
        let _ = writeln!(commands, "{text}");
    }
    let options = format!("{heading}Options for every command:{heading:#}\n{{options}}");
    cli.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n{commands}\n{options}{{after-help}}"
    ))
}

/// The lines of clap's own list, in the order of the groups. Each has the name of the command that it begins, if any.
fn command_lines() -> Vec<(Option<String>, String)> {
    let place = |name: &str| GROUPS.iter().flat_map(|(_, names)| *names).position(|&other| other == name);
    let ordered = Cli::command().mut_subcommands(|command| {
        let place = place(command.get_name());
        command.display_order(place.unwrap_or_default())
    });
    let list = ordered.help_template("{subcommands}").render_help();
    let name = |line: &str| Some(line.strip_prefix("  ")?.split(' ').next()?.to_owned());
    let plain = list.to_string();
    let styled = list.ansi().to_string();
    plain.lines().map(name).zip(styled.lines().map(Into::into)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_in_exactly_one_group() {
        let mut cli = Cli::command();
        cli.build();
        let mut defined: Vec<_> = cli.get_subcommands().map(Command::get_name).collect();
        let mut grouped = GROUPS.map(|(_, names)| names).concat();
        defined.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, defined);
    }
}
