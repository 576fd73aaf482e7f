//! The optional block after an export's `end;`. It has a checksum of its own, so that damage to it does not cost the game.

use std::fmt::{self, Write};

use crate::{Invalid, MoveTimes, PlayerName};

const LAST_FIELD: &str = ";check:";
const CHECK_DIGITS: usize = 8;
const LINE_LENGTH: usize = 66;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Postscript {
    pub player: Option<PlayerName>,
    pub times: Option<MoveTimes>,
}

impl Postscript {
    /// The block at the start of what follows an export, or nothing. `normalized` has no white space and no capitals.
    pub(super) fn find(normalized: &str) -> &str {
        match normalized
            .find(LAST_FIELD)
            .and_then(|at| normalized.get(..at + LAST_FIELD.len() + CHECK_DIGITS))
        {
            _ if !normalized.starts_with("player:") && !normalized.starts_with("times:") => "",
            block => block.unwrap_or(normalized),
        }
    }

    /// `moves` is how many the game has.
    pub(super) fn read(block: &str, moves: usize) -> Result<Self, Invalid> {
        let read = || {
            let (fields, check) = block.split_once(LAST_FIELD)?;
            // A field that a later release adds is passed over.
            let field = |name| fields.split(';').find_map(|field| field.strip_prefix(name));
            let player = field("player:").map_or(Some(None), |text| unescape(text).map(Some))?;
            let times: Option<MoveTimes> = field("times:").map(str::parse).transpose().ok()?;
            let fits = times.as_ref().is_none_or(|times| times.gaps().len() == moves);
            (fits && check == checksum(fields)).then_some(Self { player, times })
        };
        let damaged =
            || Invalid::new("the move times and the name after 'end;' are damaged, and are left out");
        if block.is_empty() { Ok(Self::default()) } else { read().ok_or_else(damaged) }
    }
}

impl fmt::Display for Postscript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let player = self.player.as_ref().map(|player| ("player", escape(player)));
        let times = self.times.as_ref().map(|times| ("times", times.to_string()));
        let mut normalized = Vec::new();
        for (name, value) in player.into_iter().chain(times) {
            write!(f, "{name}:")?;
            for line in value.as_bytes().chunks(LINE_LENGTH) {
                let gap = if value.len() > LINE_LENGTH { "\n  " } else { " " };
                write!(f, "{gap}{}", String::from_utf8_lossy(line))?;
            }
            f.write_str(";\n")?;
            normalized.push(format!("{name}:{value}").to_ascii_lowercase());
        }
        if normalized.is_empty() {
            Ok(())
        } else {
            writeln!(f, "check: {};", checksum(&normalized.join(";")))
        }
    }
}

fn checksum(fields: &str) -> String {
    format!("{:08x}", crc32fast::hash(fields.as_bytes()))
}

/// Case and white space mean nothing in an export, so `Ann Lée` becomes `^Ann_^L%c3%a9e`.
fn escape(player: &PlayerName) -> String {
    player.as_str().bytes().fold(String::new(), |mut text, byte| {
        let _ = match byte {
            b'a'..=b'z' | b'0'..=b'9' => text.write_char(byte.into()),
            b'A'..=b'Z' => write!(text, "^{}", char::from(byte)),
            b' ' => text.write_char('_'),
            _ => write!(text, "%{byte:02x}"),
        };
        text
    })
}

fn unescape(text: &str) -> Option<PlayerName> {
    let mut rest = text.bytes();
    let mut bytes = Vec::new();
    let digit = |byte: Option<u8>| Some(char::from(byte?).to_digit(16)? as u8);
    while let Some(byte) = rest.next() {
        bytes.push(match byte {
            b'^' => rest.next()?.to_ascii_uppercase(),
            b'_' => b' ',
            b'%' => digit(rest.next())? << 4 | digit(rest.next())?,
            other => other,
        });
    }
    String::from_utf8(bytes).ok()?.parse().ok()
}
