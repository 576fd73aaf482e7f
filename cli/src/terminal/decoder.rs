//! Cuts the terminal's bytes into keys, mouse reports, pastes and replies.
//!
//! Curses is not asked to do this: it truncates modified keys to letters, hands a quick click over release first,
//! and splits a sequence that it does not know into Esc and text.

use std::collections::VecDeque;
use std::process::Command;
use std::time::Duration;

use twenty48_shared::config::Key;

use super::input::Input;
use super::sequences::{self, Sequence};

const ESC: u8 = 0x1b;
const BEL: u8 = 0x07;
const CTRL_C: u8 = 0x03;
const PASTE_END: &[u8] = b"\x1b[201~";
const PASTE_END_IN_8_BIT_MODE: &[u8] = b"\x9b201~";

const DEFAULT_ESC_DELAY: Duration = Duration::from_millis(80);
/// Nobody presses a key sooner than this after Esc.
const FASTEST_TYPING: Duration = Duration::from_millis(60);
/// How long the rest of a sequence may take over a slow connection: half a second, and some time for us to read it.
const SEQUENCE_TIMEOUT: Duration = Duration::from_millis(600);
/// A paste whose end mark was lost must not swallow the keyboard for ever.
const PASTE_TIMEOUT: Duration = Duration::from_secs(30);
/// The bytes of a paste or a reply come in bursts, closer together than a person types.
const BURST_GAP: Duration = Duration::from_millis(70);
/// This long after its last burst, a paste or a reply is ended by a key that comes alone.
const BURST_TIMEOUT: Duration = Duration::from_secs(1);
/// Longer sequences and pastes are cut here. No key and no name is this long.
const MAX_KEPT_BYTES: usize = 1024;

#[derive(Clone, Copy, Debug)]
pub(crate) struct DecoderSettings {
    /// How long a lone Esc waits to become a sequence.
    pub(crate) esc_delay: Duration,
    /// tmux holds Esc back for its `escape-time`, and sends a key that follows in that time as Alt with that key.
    pub(crate) alt_means_esc: bool,
}

impl Default for DecoderSettings {
    fn default() -> Self {
        Self { esc_delay: DEFAULT_ESC_DELAY, alt_means_esc: false }
    }
}

impl DecoderSettings {
    pub(crate) fn from_env() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        let milliseconds = variable("ESCDELAY").trim().parse::<u16>();
        // ssh passes TERM on, but not TMUX, and that tmux cannot be asked.
        let alt_means_esc = match variable("TMUX").is_empty() {
            true => variable("TERM").starts_with("tmux") && !variable("SSH_TTY").is_empty(),
            false => tmux_escape_time().is_none_or(|time| time >= FASTEST_TYPING),
        };
        Self {
            esc_delay: milliseconds.map_or(DEFAULT_ESC_DELAY, |delay| Duration::from_millis(delay.into())),
            alt_means_esc,
        }
    }
}

fn tmux_escape_time() -> Option<Duration> {
    let output = Command::new("tmux").args(["show-options", "-sv", "escape-time"]).output().ok()?;
    String::from_utf8_lossy(&output.stdout).trim().parse().ok().map(Duration::from_millis)
}

/// What the next byte continues.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Idle,
    /// A terminal in new-line mode sends a line feed after each Enter.
    AfterCarriageReturn,
    Utf8Character,
    Esc,
    /// Two presses of Esc, or Alt with a key that sends a sequence.
    TwoEscs,
    /// Esc has been reported as a key, but may still turn out to have begun a sequence.
    AfterEscKey,
    /// After `ESC [` or `ESC O`, with that second byte.
    Sequence(u8),
    /// After `ESC [ M`.
    LegacyMouse,
    /// After `ESC [ [`, on the Linux console.
    ConsoleFunctionKey,
    /// In a reply of the terminal (OSC, DCS, APC, PM or SOS), with the byte that opened it.
    Reply(u8),
    EscInReply,
    /// With how many bytes of the end mark have come.
    Paste(usize),
}

/// What stood before the key that is being read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Prefix {
    #[default]
    None,
    Alt,
    ReportedEsc,
}

/// All times count from the same moment, which the caller chooses.
#[derive(Default)]
pub(crate) struct Decoder {
    settings: DecoderSettings,
    state: State,
    prefix: Prefix,
    /// The bytes of the unfinished character, sequence, reply or paste.
    kept: Vec<u8>,
    /// Whether the latest sequence began with an 8-bit control character.
    is_8_bit: bool,
    last_byte: u8,
    last_byte_at: Duration,
    last_burst_at: Duration,
    inputs: VecDeque<Input>,
}

impl Decoder {
    pub(crate) fn new(settings: DecoderSettings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub(crate) fn feed(&mut self, bytes: &[u8], now: Duration) {
        if self.state == State::AfterEscKey && now > self.last_byte_at + SEQUENCE_TIMEOUT {
            self.reset();
        }
        let is_in_text = matches!(self.state, State::Paste(_) | State::Reply(_));
        if !is_in_text || !is_one_key(bytes) || now < self.last_byte_at + BURST_GAP {
            self.last_burst_at = now;
        } else if now > self.last_burst_at + BURST_TIMEOUT {
            self.reset();
        }
        for &byte in bytes {
            self.take_byte(byte);
            self.last_byte = byte;
        }
        self.last_byte_at = now;
    }

    /// When [`Decoder::expire`] is due, if something is unfinished.
    pub(crate) fn deadline(&self) -> Option<Duration> {
        let timeout = match self.state {
            State::Idle | State::AfterCarriageReturn | State::AfterEscKey => return None,
            State::Esc | State::TwoEscs => self.settings.esc_delay,
            State::Paste(_) => PASTE_TIMEOUT,
            _ => SEQUENCE_TIMEOUT.max(self.settings.esc_delay),
        };
        Some(self.last_byte_at + timeout)
    }

    /// Stops waiting for bytes that are overdue. Call it only when none are waiting to be read.
    pub(crate) fn expire(&mut self, now: Duration) {
        if self.deadline().is_none_or(|deadline| now < deadline) {
            return;
        }
        match self.state {
            State::Esc | State::TwoEscs | State::EscInReply => {
                let presses = if self.state == State::TwoEscs { 2 } else { 1 };
                self.inputs.extend(std::iter::repeat_n(Input::Key(Key::Esc), presses));
                self.begin(State::AfterEscKey);
            }
            // Nothing followed, so a person has typed this letter, with Alt or just after Esc.
            State::Sequence(letter) | State::Reply(letter)
                if self.kept.is_empty() && self.last_byte == letter =>
            {
                self.prefix = if self.prefix == Prefix::ReportedEsc { Prefix::None } else { Prefix::Alt };
                self.finish_key(Key::Char(letter.into()));
            }
            _ => self.reset(),
        }
    }

    pub(crate) fn next(&mut self) -> Option<Input> {
        self.inputs.pop_front()
    }

    fn take_byte(&mut self, byte: u8) {
        match (self.state, byte) {
            (State::AfterCarriageReturn, b'\n') => self.reset(),
            (State::Idle | State::AfterCarriageReturn, _) => self.take_first_byte(byte),
            (State::Utf8Character, _) => self.continue_character(byte),

            (State::Esc, ESC) => self.begin(State::TwoEscs),
            (State::Esc, _) => match opened_by(byte) {
                Some(state) => self.begin(state),
                None => {
                    // A control character after Esc is a key of its own, so that Ctrl-C always works.
                    if byte < b' ' {
                        self.inputs.push_back(Input::Key(Key::Esc));
                    } else {
                        self.prefix = Prefix::Alt;
                    }
                    self.take_first_byte(byte);
                }
            },
            (State::TwoEscs, b'[' | b'O') => {
                self.prefix = Prefix::Alt;
                self.begin(State::Sequence(byte));
            }
            (State::TwoEscs, _) => {
                self.inputs.push_back(Input::Key(Key::Esc));
                self.begin(State::Esc);
                self.take_byte(byte);
            }
            (State::AfterEscKey, _) => match opened_by(byte) {
                Some(state) => {
                    self.prefix = Prefix::ReportedEsc;
                    self.begin(state);
                }
                None => self.start_over_with(byte),
            },

            (State::Sequence(b'['), b'M') if self.kept.is_empty() => self.begin(State::LegacyMouse),
            (State::Sequence(b'['), b'[') if self.kept.is_empty() => self.begin(State::ConsoleFunctionKey),
            // rxvt ends its shifted keys with `$`, which elsewhere stands before the last byte of a reply.
            (State::Sequence(_), b'$')
                if self.kept.len() <= 2 && self.kept.iter().all(u8::is_ascii_digit) =>
            {
                self.reset();
            }
            (State::Sequence(_), 0x20..=0x3f) => self.keep(byte),
            (State::Sequence(opener), 0x40..=0x7e) => self.finish_sequence(opener, byte),
            (State::Sequence(_), _) => self.start_over_with(byte),
            (State::LegacyMouse, _) => {
                self.keep(byte);
                if let Some(sequence) = sequences::legacy_mouse(&self.kept) {
                    self.finish(sequence);
                }
            }
            (State::ConsoleFunctionKey, _) => self.reset(),

            (State::Reply(_), BEL) | (State::EscInReply, b'\\') => self.finish(Sequence::Other),
            // The 8-bit string terminator. After other bytes it is part of a UTF-8 character.
            (State::Reply(_), 0x9c) if self.last_byte.is_ascii() || self.last_byte == 0xc2 => self.reset(),
            (State::Reply(_), CTRL_C) => self.start_over_with(byte),
            (State::Reply(_), ESC) => self.begin(State::EscInReply),
            (State::Reply(_), _) => self.keep(byte),
            (State::EscInReply, _) => {
                self.start_over_with(ESC);
                self.take_byte(byte);
            }

            (State::Paste(matched), _) => self.continue_paste(matched, byte),
        }
    }

    fn take_first_byte(&mut self, byte: u8) {
        match byte {
            ESC => {
                self.is_8_bit = false;
                self.begin(State::Esc);
            }
            0xc2..=0xf4 => {
                self.begin(State::Utf8Character);
                self.keep(byte);
            }
            0..=0x9f => self.take_character(byte.into()),
            _ => self.reset(),
        }
    }

    fn continue_character(&mut self, byte: u8) {
        self.keep(byte);
        match std::str::from_utf8(&self.kept).map(|text| text.chars().next()) {
            Ok(Some(character)) => self.take_character(character),
            Err(error) if error.error_len().is_none() => {}
            _ if byte.is_ascii() || byte >= 0xc2 => self.start_over_with(byte),
            _ => self.reset(),
        }
    }

    fn take_character(&mut self, character: char) {
        // A terminal that was left in 8-bit mode sends one control character in place of Esc and a letter.
        let opened = matches!(character, '\u{80}'..='\u{9f}').then(|| opened_by(character as u8 - 0x40));
        match (opened.flatten(), sequences::key_of_character(character)) {
            (Some(state), _) => {
                self.is_8_bit = true;
                self.begin(state);
            }
            (None, Some(key)) => self.finish_key(key),
            (None, None) => self.reset(),
        }
        if character == '\r' {
            self.begin(State::AfterCarriageReturn);
        }
    }

    fn continue_paste(&mut self, matched: usize, byte: u8) {
        let end = if self.is_8_bit { PASTE_END_IN_8_BIT_MODE } else { PASTE_END };
        if byte != end[matched] {
            end[..matched].iter().for_each(|&earlier| self.keep(earlier));
            if byte != end[0] {
                self.keep(byte);
            }
            self.state = State::Paste((byte == end[0]).into());
        } else if matched + 1 < end.len() {
            self.state = State::Paste(matched + 1);
        } else {
            self.inputs.push_back(Input::Paste(String::from_utf8_lossy(&self.kept).into_owned()));
            self.reset();
        }
    }

    fn finish_sequence(&mut self, opener: u8, last: u8) {
        let parameters = std::str::from_utf8(&self.kept).unwrap_or_default();
        self.finish(if opener == b'O' {
            sequences::ss3(parameters, last)
        } else {
            sequences::csi(parameters, last)
        });
    }

    fn finish(&mut self, sequence: Sequence) {
        if self.prefix == Prefix::ReportedEsc && !matches!(sequence, Sequence::Key(_)) {
            self.inputs.push_back(Input::LateSequence(None));
        }
        match sequence {
            Sequence::Key(key) => self.finish_key(key),
            Sequence::AltKey(key) => {
                self.prefix = Prefix::Alt;
                self.finish_key(key);
            }
            Sequence::Mouse(kind, x, y) => {
                self.inputs.push_back(Input::Mouse(kind, x, y));
                self.reset();
            }
            Sequence::FocusLost => {
                self.inputs.push_back(Input::FocusLost);
                self.reset();
            }
            Sequence::PasteStart => self.begin(State::Paste(0)),
            Sequence::Other => self.reset(),
        }
    }

    fn finish_key(&mut self, key: Key) {
        match self.prefix {
            Prefix::None => self.inputs.push_back(Input::Key(key)),
            Prefix::ReportedEsc => self.inputs.push_back(Input::LateSequence(Some(key))),
            Prefix::Alt if self.settings.alt_means_esc => self.inputs.extend([Key::Esc, key].map(Input::Key)),
            Prefix::Alt => {}
        }
        self.reset();
    }

    fn keep(&mut self, byte: u8) {
        if self.kept.len() < MAX_KEPT_BYTES {
            self.kept.push(byte);
        }
    }

    fn begin(&mut self, state: State) {
        self.state = state;
        self.kept.clear();
    }

    fn reset(&mut self) {
        self.prefix = Prefix::None;
        self.begin(State::Idle);
    }

    /// Drops what is unfinished, because `byte` cannot continue it.
    fn start_over_with(&mut self, byte: u8) {
        self.reset();
        self.take_first_byte(byte);
    }
}

/// One character, or an arrow.
fn is_one_key(bytes: &[u8]) -> bool {
    matches!(bytes, [ESC, b'[' | b'O', b'A'..=b'D'])
        || str::from_utf8(bytes).is_ok_and(|text| text.chars().count() == 1)
}

/// What Esc followed by this byte begins.
fn opened_by(byte: u8) -> Option<State> {
    match byte {
        b'[' | b'O' => Some(State::Sequence(byte)),
        b']' | b'P' | b'_' | b'^' | b'X' => Some(State::Reply(byte)),
        _ => None,
    }
}

#[cfg(test)]
mod tests;
