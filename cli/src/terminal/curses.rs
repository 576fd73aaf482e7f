//! Hands frames to curses, and leaves the terminal as it was found.

#![allow(unsafe_code)]

use std::collections::HashMap;
use std::ffi::c_int;
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;

use pancurses::{A_BOLD, A_NORMAL, A_REVERSE, Window};
use twenty48_shared::Invalid;
use twenty48_shared::protocol::{Error, ErrorCode};

use super::modes;
use crate::capabilities::{describe_terminal, with_entry_for};
use crate::draw::{Cell, Color, Cursor, Extent, Frame, Palette};
use crate::libc_calls;

/// No real terminal is larger, and a frame of 65535 by 65535 cells would not fit in memory.
const MAX_SIDE: i32 = 2000;

// What pancurses does not bind.
unsafe extern "C" {
    fn init_extended_pair(pair: c_int, fg: c_int, bg: c_int) -> c_int;
    fn typeahead(descriptor: c_int) -> c_int;
}

/// `initscr` accepts a dumb terminal, and spins without any, so this looks first.
pub(crate) fn check_terminal() -> Result<(), Error> {
    let refuse = |cause: String, hint: &str| Err(Error::new(ErrorCode::NoTerminal, cause).hint(hint));
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return refuse(
            "playing on the screen needs a terminal".into(),
            "in a script, use: 2048 show, 2048 move left, or: 2048 replay --json",
        );
    }
    let name = Invalid::quote(&std::env::var_os("TERM").unwrap_or_default().to_string_lossy());
    if !describe_terminal().can_move_cursor() {
        return refuse(
            format!("the terminal type {name} in TERM cannot move its cursor"),
            "play in plain lines with: 2048 attach --lines, or use: 2048 show",
        );
    }
    Ok(())
}

pub(crate) struct Terminal {
    window: Window,
    pub(crate) palette: Palette,
    pairs: HashMap<(Color, Color), i16>,
    /// What curses holds, so that only changed cells are handed over.
    shown: Option<(Frame, Palette)>,
    has_mouse: bool,
    /// Any other terminal would print the sequences that set modes.
    speaks_ansi: bool,
}

impl Terminal {
    /// `None` if ncurses finds no entry to draw with. Every other thread must be waiting for this.
    pub(crate) fn open(wanted: Palette) -> Option<Self> {
        let entry = describe_terminal();
        // SAFETY: the only other thread waits until this returns.
        let window = unsafe { with_entry_for(wanted, pancurses::initscr) }?;
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            modes::set_only(&[]);
            pancurses::endwin();
            report(panic);
        }));
        // Ctrl-C and Ctrl-Z then arrive as keys, in order with the others.
        pancurses::raw();
        pancurses::noecho();
        pancurses::curs_set(0);
        // SAFETY: it takes an integer. Without it, curses stops drawing whenever keys are waiting.
        unsafe { typeahead(-1) };
        let has_color =
            wanted != Palette::Mono && pancurses::has_colors() && pancurses::start_color() == pancurses::OK;
        pancurses::use_default_colors();
        let palette = Palette::with_colors(if has_color { pancurses::COLORS() } else { 0 });
        let mut terminal = Self {
            window,
            palette,
            pairs: HashMap::new(),
            shown: None,
            has_mouse: entry.has_mouse(),
            speaks_ansi: entry.speaks_ansi(),
        };
        terminal.reset();
        Some(terminal)
    }

    pub(crate) fn extent(&self) -> Extent {
        Extent::new(self.window.get_max_x(), self.window.get_max_y())
    }

    /// Takes on the terminal's size, and draws everything again.
    pub(crate) fn reset(&mut self) {
        if let Some(size) = libc_calls::terminal_size(io::stdout().as_fd()) {
            pancurses::resize_term(size.h.min(MAX_SIDE), size.w.min(MAX_SIDE));
        }
        self.window.clear();
        self.shown = None;
    }

    /// Sets the modes for input, unless they are set already.
    pub(crate) fn set_modes(&self, wants_mouse: bool) {
        if self.speaks_ansi {
            let wheel =
                if wants_mouse && self.has_mouse { modes::MOUSE_REPORTS } else { modes::NO_WHEEL_ARROWS };
            modes::set_only(&[modes::BRACKETED_PASTE, modes::FOCUS_REPORTS, wheel]);
        }
    }

    /// Gives the terminal back, until the next frame.
    pub(crate) fn suspend(&mut self) {
        modes::set_only(&[]);
        pancurses::endwin();
    }

    /// After a stop, in which a shell has had the terminal and may have changed its modes.
    pub(crate) fn resume(&mut self) {
        modes::set_only(&[]);
        pancurses::reset_prog_mode();
        self.reset();
    }

    /// `palette` is the theme's, which may use fewer colours than the terminal has.
    pub(crate) fn show(&mut self, frame: Frame, palette: Palette, cursor: Cursor) {
        let most_pairs = pancurses::COLOR_PAIRS().min(i16::MAX.into()) as usize;
        // Blends use up pairs. Starting afresh well before the end leaves room for a whole frame.
        if self.pairs.len() > most_pairs * 3 / 4 {
            self.pairs.clear();
            self.reset();
        }
        let before = self.shown.take().filter(|&(_, old)| old == palette).map(|(frame, _)| frame);
        let mut old_rows = before.iter().flat_map(Frame::rows);
        for (y, row) in (0..).zip(frame.rows()) {
            let old = old_rows.next().unwrap_or_default();
            let differs = |x: &usize| old.get(*x) != row.get(*x);
            if let (Some(first), Some(last)) = ((0..row.len()).find(differs), (0..row.len()).rfind(differs)) {
                let first = first.saturating_sub(row[first].is_right_half().into());
                self.show_cells(y, first as i32, &row[first..=last], palette);
            }
        }
        self.window.mv(cursor.y, cursor.x);
        self.window.refresh();
        pancurses::curs_set(cursor.is_visible.into());
        self.shown = Some((frame, palette));
    }

    fn show_cells(&mut self, y: i32, mut x: i32, row: &[Cell], palette: Palette) {
        let mut text = String::new();
        // A letter of a name starts a run of its own, so a width that curses counts otherwise shifts nothing.
        for run in
            row.chunk_by(|a, b| b.is_right_half() || (a.style == b.style && a.is_drawing() && b.is_drawing()))
        {
            let style = palette.terminal_style(run[0].style);
            let flag = |is_set, attribute| if is_set { attribute } else { A_NORMAL };
            self.window.attrset(flag(style.bold, A_BOLD) | flag(style.reverse, A_REVERSE));
            let pair = self.pair(style.fg, style.bg);
            self.window.color_set(pair);
            text.clear();
            run.iter().for_each(|cell| cell.write_to(&mut text));
            self.window.mvaddstr(y, x, &text);
            x += run.len() as i32;
        }
    }

    fn pair(&mut self, fg: Color, bg: Color) -> i16 {
        let number = |color| match color {
            Color::Default => -1,
            Color::Indexed(index) => c_int::from(index),
            // On a direct-colour terminal the lowest numbers still mean palette colours.
            Color::Rgb([0, 0, blue]) => c_int::from_be_bytes([0, 0, 1, blue]),
            Color::Rgb([red, green, blue]) => c_int::from_be_bytes([0, red, green, blue]),
        };
        let (Ok(next), false) = (i16::try_from(self.pairs.len() + 1), (fg, bg) == Default::default()) else {
            return 0;
        };
        *self.pairs.entry((fg, bg)).or_insert_with(|| {
            // SAFETY: it takes three integers, and refuses those that are out of range.
            if unsafe { init_extended_pair(next.into(), number(fg), number(bg)) } == pancurses::OK {
                next
            } else {
                0
            }
        })
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.suspend();
    }
}
