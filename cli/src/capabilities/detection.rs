//! Chooses colours and glyphs from the flags, the config and the environment.

use std::io::{self, IsTerminal};

use clap::ValueEnum;
use twenty48_shared::config::{ColorDepth, Config, GlyphSet};

use super::terminfo_database::{describe_terminal, is_dumb};
use crate::draw::{Glyphs, Palette};
use crate::libc_calls;

/// The value of `--color`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum ColorChoice {
    #[default]
    Auto,
    Always,
    Never,
}

/// What the user has said of the terminal.
#[derive(Clone, Copy)]
pub(crate) struct Preferences {
    pub(crate) color: ColorChoice,
    depth: ColorDepth,
    glyphs: GlyphSet,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Capabilities {
    pub(crate) palette: Palette,
    pub(crate) glyphs: Glyphs,
    /// Whether names may hold more than ASCII. They may even where the drawing does not.
    pub(crate) is_utf8: bool,
}

fn variable(name: &str) -> String {
    std::env::var_os(name).unwrap_or_default().to_string_lossy().into_owned()
}

impl Preferences {
    pub(crate) fn new(color: ColorChoice, config: &Config) -> Self {
        Self { color, depth: config.colors, glyphs: config.glyphs }
    }

    /// For standard output.
    pub(crate) fn palette(self) -> Palette {
        let choice = match self.color {
            ColorChoice::Auto if !variable("NO_COLOR").is_empty() => ColorChoice::Never,
            ColorChoice::Auto if !matches!(&variable("CLICOLOR_FORCE")[..], "" | "0") => ColorChoice::Always,
            ColorChoice::Auto if variable("CLICOLOR") == "0" || !io::stdout().is_terminal() => {
                ColorChoice::Never
            }
            choice => choice,
        };
        if choice == ColorChoice::Never {
            return Palette::Mono;
        }
        let palette = match self.depth {
            ColorDepth::TrueColor => Palette::Direct,
            ColorDepth::Indexed => Palette::Indexed,
            ColorDepth::Sixteen => Palette::Sixteen,
            ColorDepth::Eight => Palette::Eight,
            ColorDepth::None => Palette::Mono,
            // Whoever forces colour without a terminal type is writing for a log or a web page.
            _ if choice == ColorChoice::Always && is_dumb() => improved_by_colorterm(Palette::Indexed),
            _ => guess_palette(),
        };
        if choice == ColorChoice::Always { palette.max(Palette::Eight) } else { palette }
    }

    /// This loads the locale, which takes a while, and must be done before curses starts.
    pub(crate) fn capabilities(self) -> Capabilities {
        let is_forced = self.glyphs == GlyphSet::Unicode;
        let has_utf8_locale =
            libc_calls::adopt_locale(c"") || (is_forced && libc_calls::adopt_locale(c"C.UTF-8"));
        // The locale comes from the login, and says nothing of what hangs on a serial line.
        let name = variable("TERM");
        let is_utf8 =
            has_utf8_locale && (is_forced || !(is_dec_terminal(&name) || (is_dumb() && !name.is_empty())));
        let glyphs = match self.glyphs {
            _ if !is_utf8 => Glyphs::Ascii,
            GlyphSet::Ascii => Glyphs::Ascii,
            GlyphSet::Auto if is_linux_console(&name) => Glyphs::Console,
            _ => Glyphs::Unicode,
        };
        Capabilities { palette: self.palette(), glyphs, is_utf8 }
    }
}

/// Whether standard output is a terminal that takes the usual escape sequences. Any other would print them.
pub(crate) fn speaks_ansi() -> bool {
    io::stdout().is_terminal() && describe_terminal().speaks_ansi()
}

fn guess_palette() -> Palette {
    match describe_terminal().palette() {
        _ if is_dec_terminal(&variable("TERM")) => Palette::Mono,
        Palette::Mono => Palette::Mono,
        // xterm has 256 colours, though the name that it gives itself stands for eight.
        _ if variable("TERM") == "xterm" && !variable("XTERM_VERSION").is_empty() => {
            improved_by_colorterm(Palette::Indexed)
        }
        palette => improved_by_colorterm(palette),
    }
}

/// Programs inherit `COLORTERM`, so it may speak of a terminal further out. tmux converts exact colours for that
/// one, but GNU screen 4 garbles them, and the Linux console has only 16.
fn improved_by_colorterm(palette: Palette) -> Palette {
    let name = variable("TERM");
    let is_tmux = name.starts_with("tmux") || (!variable("TMUX").is_empty() && variable("STY").is_empty());
    let is_gnu_screen = !is_tmux && (name.starts_with("screen") || !variable("STY").is_empty());
    let claims_true_color = matches!(&variable("COLORTERM").to_ascii_lowercase()[..], "truecolor" | "24bit");
    if claims_true_color && !is_gnu_screen && !is_linux_console(&name) { Palette::Direct } else { palette }
}

/// `vt100`, `vt220` and the like, but not `vte`.
fn is_dec_terminal(name: &str) -> bool {
    name.strip_prefix("vt").is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()))
}

fn is_linux_console(name: &str) -> bool {
    name.starts_with("linux") || name == "screen.linux"
}
