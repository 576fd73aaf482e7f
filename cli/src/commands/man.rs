//! `man`: one page with every command.

use std::io;

use clap::CommandFactory;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use crate::args::{Cli, EXAMPLES, GROUPS};
use crate::exit_status::{Exit, Outcome};
use crate::output::Output;

const DESCRIPTION: &str = "\
Plays 2048, thermal 2048, Snake and Don't Catch a Cold, in a curses front end and from the shell. A daemon, which \
starts by itself, keeps every game, so closing the terminal loses nothing. On the screen, ? shows the keys and rules.";

const FILES: [(&str, &str); 4] = [
    ("$XDG_DATA_HOME/2048/", "The games, and highscores.txt with the other tables."),
    (
        "$XDG_CONFIG_HOME/2048/config.toml",
        "player, theme, animation, digits, colors, glyphs, mouse, sound, confirm_assist, show_time, [keys] and [tiles].",
    ),
    ("$XDG_STATE_HOME/2048/daemon.log", "The daemon's log, unless systemd keeps it."),
    ("$XDG_RUNTIME_DIR/2048/daemon.sock", "The socket, which speaks JSON-RPC 2.0."),
];

const ENVIRONMENT: [(&str, &str); 7] = [
    ("TWENTY48_GAME", "The game to act on, like --game."),
    ("NO_COLOR", "Turns colour off, unless --color is always."),
    ("CLICOLOR", "With 0, turns colour off too."),
    ("CLICOLOR_FORCE", "With any value but 0, colours a pipe too, unless NO_COLOR is set."),
    ("COLORTERM", "With truecolor or 24bit, chooses exact colours."),
    ("ESCDELAY", "How many milliseconds Esc waits for the rest of a key. The default is 80."),
    ("TWENTY48_LOG", "The level of the daemon's log. With debug, it has every request."),
];

pub(super) fn run(out: &Output) -> Outcome {
    let mut page = Vec::new();
    // Writing to a `Vec` cannot fail.
    let _ = render(&mut page);
    out.write(&String::from_utf8_lossy(&page)).map(|()| Exit::Done)
}

fn render(page: &mut Vec<u8>) -> io::Result<()> {
    let cli = Cli::command().long_about(DESCRIPTION).disable_help_subcommand(true);
    let man = Man::new(cli.clone()).section("6").manual("Games");
    man.render_title(page)?;
    man.render_name_section(page)?;
    man.render_synopsis_section(page)?;
    man.render_description_section(page)?;
    man.render_options_section(page)?;

    let mut roff = Roff::new();
    roff.control("SH", ["COMMANDS"]);
    for (title, names) in GROUPS {
        roff.control("SS", [title]);
        for command in names.iter().filter_map(|name| cli.find_subcommand(name)) {
            describe(&mut roff, "2048", command);
        }
    }
    for (title, entries) in [("FILES", &FILES[..]), ("ENVIRONMENT", &ENVIRONMENT)] {
        roff.control("SH", [title]);
        for &(name, text) in entries {
            roff.control("TP", []).text([bold(name)]).text([roman(text)]);
        }
    }
    for line in EXAMPLES.lines() {
        match line.strip_suffix(':') {
            Some(title) => roff.control("SH", [&title.to_uppercase()[..]]).control("nf", []),
            None => roff.text([roman(line.trim())]),
        };
    }
    roff.to_writer(page)
}

fn describe(roff: &mut Roff, parent: &str, command: &clap::Command) {
    let name = format!("{parent} {}", command.get_name());
    if command.has_subcommands() {
        return command.get_subcommands().for_each(|command| describe(roff, &name, command));
    }
    let mut command = command.clone().bin_name(name).disable_help_flag(true);
    let usage = command.render_usage().to_string();
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    roff.control("TP", [])
        .text([bold(usage.trim_start_matches("Usage: "))])
        .text([roman(about)])
        .control("RS", []);
    for argument in command.get_arguments().filter(|argument| !argument.is_hide_set()) {
        let help = argument.get_help().map(ToString::to_string).unwrap_or_default();
        roff.control("TP", []).text([bold(argument.to_string())]).text([roman(help)]);
    }
    roff.control("RE", []);
}
