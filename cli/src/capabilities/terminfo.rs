//! A terminfo entry with the capabilities that curses needs to draw, and its compiled form as in term(5).

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::CStr;

use crate::draw::Palette;

/// A capability's name, and its index in a compiled entry.
pub(super) type Capability = (&'static CStr, usize);

const CURSOR_ADDRESS: Capability = (c"cup", 10);
const MOUSE_KEY: Capability = (c"kmous", 355);
const ORIGINAL_PAIR: usize = 297;
const SET_FOREGROUND: usize = 359;
const SET_BACKGROUND: usize = 360;
const COLORS: usize = 13;
const PAIRS: usize = 14;

/// Each with its value on an unknown terminal.
pub(super) const FLAGS: [(Capability, bool); 5] = [
    ((c"am", 1), true),
    ((c"xenl", 4), true),
    ((c"msgr", 14), true),
    ((c"npc", 25), true),
    ((c"bce", 28), false),
];

/// Each with its value on an unknown terminal: what every emulator of today takes, or else nothing.
pub(super) const STRINGS: [(Capability, &str); 28] = [
    ((c"cr", 2), "\r"),
    ((c"clear", 5), "\x1b[H\x1b[2J"),
    ((c"el", 6), "\x1b[K"),
    ((c"ed", 7), "\x1b[J"),
    ((c"hpa", 8), "\x1b[%i%p1%dG"),
    (CURSOR_ADDRESS, "\x1b[%i%p1%d;%p2%dH"),
    ((c"cud1", 11), "\n"),
    ((c"home", 12), "\x1b[H"),
    ((c"civis", 13), "\x1b[?25l"),
    ((c"cub1", 14), "\x08"),
    ((c"cnorm", 16), "\x1b[?25h"),
    ((c"cuf1", 17), "\x1b[C"),
    ((c"cuu1", 19), "\x1b[A"),
    ((c"bold", 27), "\x1b[1m"),
    ((c"smcup", 28), "\x1b[?1049h"),
    ((c"rev", 34), "\x1b[7m"),
    ((c"ech", 37), "\x1b[%p1%dX"),
    ((c"sgr0", 39), "\x1b[m"),
    ((c"rmcup", 40), "\x1b[?1049l"),
    ((c"cud", 107), "\x1b[%p1%dB"),
    ((c"cub", 111), "\x1b[%p1%dD"),
    ((c"cuf", 112), "\x1b[%p1%dC"),
    ((c"cuu", 114), "\x1b[%p1%dA"),
    ((c"rep", 121), ""),
    ((c"vpa", 127), "\x1b[%i%p1%dd"),
    ((c"smam", 151), "\x1b[?7h"),
    ((c"rmam", 152), "\x1b[?7l"),
    (MOUSE_KEY, "\x1b[<"),
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Terminfo {
    /// By their indices in a compiled entry.
    pub(super) flags: BTreeSet<usize>,
    pub(super) strings: BTreeMap<usize, Vec<u8>>,
    pub(super) colors: i32,
}

impl Terminfo {
    /// A terminal that the system does not know is newer than the system, and so takes what xterm takes.
    pub(super) fn of_unknown_terminal() -> Self {
        let strings = STRINGS.iter().filter(|(_, value)| !value.is_empty());
        Self {
            flags: FLAGS.iter().filter(|&&(_, is_set)| is_set).map(|&((_, index), _)| index).collect(),
            strings: strings.map(|&((_, index), value)| (index, value.into())).collect(),
            colors: 256,
        }
    }

    pub(crate) fn palette(&self) -> Palette {
        Palette::with_colors(self.colors)
    }

    pub(crate) fn can_move_cursor(&self) -> bool {
        self.strings.contains_key(&CURSOR_ADDRESS.1)
    }

    pub(crate) fn speaks_ansi(&self) -> bool {
        self.strings.get(&CURSOR_ADDRESS.1).is_some_and(|sequence| sequence.starts_with(b"\x1b["))
    }

    pub(crate) fn has_mouse(&self) -> bool {
        self.strings.contains_key(&MOUSE_KEY.1)
    }

    /// The entry under a new name, with the colours of `palette` instead of its own.
    pub(super) fn compile(&self, name: &str, palette: Palette) -> Vec<u8> {
        /// The format whose numbers have 32 bits.
        const MAGIC: usize = 0o1036;
        let mut strings = self.strings.clone();
        let mut numbers = [-1i32; PAIRS + 1];
        if palette != Palette::Mono {
            strings.insert(ORIGINAL_PAIR, "\x1b[39;49m".into());
            strings.insert(SET_FOREGROUND, color_sequence(palette, 3).into());
            strings.insert(SET_BACKGROUND, color_sequence(palette, 4).into());
            numbers[COLORS] = palette.colors();
            numbers[PAIRS] = 1 << 16;
        }
        let flag_count = self.flags.last().map_or(0, |last| last + 1);
        let mut offsets = Vec::new();
        let mut table = Vec::<u8>::new();
        for (&index, value) in &strings {
            offsets.resize(index, ABSENT);
            offsets.push(table.len());
            table.extend(value.iter().chain(&[0]));
        }

        let mut bytes = Vec::new();
        push_shorts(
            &mut bytes,
            &[MAGIC, name.len() + 1, flag_count, numbers.len(), offsets.len(), table.len()],
        );
        bytes.extend(name.bytes().chain([0]));
        bytes.extend((0..flag_count).map(|index| u8::from(self.flags.contains(&index))));
        pad(&mut bytes);
        bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        push_shorts(&mut bytes, &offsets);
        bytes.extend(table);
        if palette == Palette::Direct {
            push_extended_flag(&mut bytes, "RGB");
        }
        bytes
    }
}

const ABSENT: usize = 0xffff;

/// `layer` is 3 for the foreground and 4 for the background.
fn color_sequence(palette: Palette, layer: u8) -> String {
    let basic = format!("%?%p1%{{8}}%<%t{layer}%p1%d");
    match palette {
        Palette::Direct => {
            format!("\x1b[{basic}%e{layer}8;2;%p1%{{65536}}%/%d;%p1%{{256}}%/%{{255}}%&%d;%p1%{{255}}%&%d%;m")
        }
        _ => format!("\x1b[{basic}%e%p1%{{16}}%<%t{}%p1%{{8}}%-%d%e{layer}8;5;%p1%d%;m", layer + 6),
    }
}

/// The section for capabilities that have no fixed index, with one flag in it.
fn push_extended_flag(bytes: &mut Vec<u8>, name: &str) {
    pad(bytes);
    // One flag, no numbers, no strings, one name, and the size of the names.
    push_shorts(bytes, &[1, 0, 0, 1, name.len() + 1]);
    bytes.push(1);
    pad(bytes);
    push_shorts(bytes, &[0]);
    bytes.extend(name.bytes().chain([0]));
}

fn push_shorts(bytes: &mut Vec<u8>, values: &[usize]) {
    bytes.extend(values.iter().flat_map(|&value| (value as u16).to_le_bytes()));
}

fn pad(bytes: &mut Vec<u8>) {
    bytes.resize(bytes.len().next_multiple_of(2), 0);
}
