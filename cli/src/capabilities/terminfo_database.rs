//! Reads the terminal's entry through ncurses, and makes ncurses use another in its index.

#![allow(unsafe_code)]

use std::env;
use std::ffi::{CStr, OsStr, c_char, c_int};
use std::sync::OnceLock;

use super::terminfo::{FLAGS, STRINGS, Terminfo};
use crate::draw::Palette;
use crate::libc_calls;

/// ncurses reads an entry from `TERMINFO` only if it has the name in `TERM`.
const OWN_NAME: &str = "twenty48";

// What pancurses does not bind.
unsafe extern "C" {
    fn setupterm(name: *const c_char, descriptor: c_int, status: *mut c_int) -> c_int;
    fn tigetflag(capability: *const c_char) -> c_int;
    fn tigetnum(capability: *const c_char) -> c_int;
    fn tigetstr(capability: *const c_char) -> *const c_char;
}

/// The entry for `TERM`, or a guess if the system has none.
pub(crate) fn describe_terminal() -> Terminfo {
    match known_entry() {
        Some(entry) => entry.clone(),
        None if is_dumb() => Terminfo::default(),
        None => Terminfo::of_unknown_terminal(),
    }
}

/// Whether `TERM` is unset, or is one of the names that stand for a terminal of which nothing is known.
pub(super) fn is_dumb() -> bool {
    env::var_os("TERM")
        .is_none_or(|name| ["", "dumb", "unknown", "network"].map(OsStr::new).contains(&&*name))
}

/// It is read once, because reading an entry would disturb curses once that runs.
fn known_entry() -> Option<&'static Terminfo> {
    static ENTRY: OnceLock<Option<Terminfo>> = OnceLock::new();
    ENTRY.get_or_init(load).as_ref()
}

fn load() -> Option<Terminfo> {
    let mut status = 0;
    // SAFETY: a null name means `TERM`, and with a pointer for the status it returns instead of exiting.
    if unsafe { setupterm(std::ptr::null(), 1, &raw mut status) } != pancurses::OK {
        // With the status 1 the entry is there, but is that of a printer.
        return (status == 1).then(Terminfo::default);
    }
    // SAFETY: an entry is loaded, and the names are C strings. `tigetstr` gives 0, -1 or a C string, which is copied
    // at once.
    unsafe {
        let string = |name: &CStr| {
            let value = tigetstr(name.as_ptr());
            (!matches!(value as isize, 0 | -1)).then(|| CStr::from_ptr(value).to_bytes().to_vec())
        };
        let flags = FLAGS.iter().filter(|((name, _), _)| tigetflag(name.as_ptr()) == 1);
        Some(Terminfo {
            flags: flags.map(|&((_, index), _)| index).collect(),
            strings: STRINGS.iter().filter_map(|&((name, index), _)| Some((index, string(name)?))).collect(),
            colors: tigetnum(c"colors".as_ptr()),
        })
    }
}

/// Runs `start_curses` in the adopted locale, and with an entry that has the colours of `palette` as far as ncurses
/// allows. `None` if there is no entry at all.
///
/// # Safety
///
/// It changes the environment while it runs, so no other thread may read that meanwhile.
pub(crate) unsafe fn with_entry_for<T>(palette: Palette, start_curses: impl FnOnce() -> T) -> Option<T> {
    let names = ["TERM", "TERMINFO", "LC_ALL"];
    let set = |values: [Option<&OsStr>; 3]| {
        for (name, value) in names.into_iter().zip(values) {
            // SAFETY: the caller sees to it that no other thread reads the environment.
            unsafe { value.map_or_else(|| env::remove_var(name), |value| env::set_var(name, value)) }
        }
    };
    let before = names.map(env::var_os);
    let before @ [term, terminfo, _] = before.each_ref().map(Option::as_deref);
    // pancurses loads the environment's locale, which would replace the adopted one.
    let locale = libc_calls::adopted_locale();

    let entry = describe_terminal();
    let system_entry_suffices = known_entry().is_some()
        && (palette == Palette::Mono || palette == entry.palette() || !entry.speaks_ansi());
    let hex: String = entry.compile(OWN_NAME, palette).iter().map(|byte| format!("{byte:02x}")).collect();
    let own = format!("hex:{hex}");
    let is_xterm_with_shades = term == Some("xterm".as_ref()) && palette >= Palette::Indexed;
    // Some builds of ncurses ignore `TERMINFO` when they run as root.
    let candidates = [
        [Some(OWN_NAME.as_ref()), Some(own.as_ref())],
        [term.filter(|_| !is_xterm_with_shades), terminfo],
        [Some("xterm-256color".as_ref()), terminfo],
        [Some("xterm".as_ref()), terminfo],
    ];
    let has_entry = candidates.into_iter().skip(system_entry_suffices.into()).any(|[term, terminfo]| {
        set([term, terminfo, Some(&locale)]);
        load().is_some()
    });
    let result = has_entry.then(start_curses);
    // A daemon or a sound player that is started later must get the user's values.
    set(before);
    result
}
