//! Text files as people's editors save them.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::validation_error::is_control;

/// How a file was saved, so that it can be written back the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    encoding: Encoding,
    has_bom: bool,
    has_crlf: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Encoding {
    #[default]
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

/// Reads UTF-8, UTF-16 or Windows-1252. The text has no byte order mark, and its lines end in `\n`.
pub fn decode(bytes: &[u8]) -> (String, Style) {
    let (mut text, encoding) = match utf16_order(bytes) {
        Some(Encoding::Utf16Le) => {
            (UTF_16LE.decode_without_bom_handling(bytes).0.into_owned(), Encoding::Utf16Le)
        }
        Some(order) => (UTF_16BE.decode_without_bom_handling(bytes).0.into_owned(), order),
        None => decode_by_line(bytes),
    };
    let style = Style { encoding, has_bom: text.starts_with('\u{feff}'), has_crlf: text.contains("\r\n") };
    // Files joined with `cat` have a mark in the middle too.
    for (from, to) in [("\u{feff}", ""), ("\r\n", "\n"), ("\r", "\n")] {
        if text.contains(from) {
            text = text.replace(from, to);
        }
    }
    (text, style)
}

/// Whether [`decode`] takes these bytes for UTF-16.
pub fn is_utf16(bytes: &[u8]) -> bool {
    utf16_order(bytes).is_some()
}

/// Without a mark, UTF-16 shows in the zero halves of its digits, spaces and line ends.
fn utf16_order(bytes: &[u8]) -> Option<Encoding> {
    let zeros = |start| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    match bytes {
        [0xef, 0xbb, 0xbf, ..] => None,
        [0xff, 0xfe, ..] => Some(Encoding::Utf16Le),
        [0xfe, 0xff, ..] => Some(Encoding::Utf16Be),
        _ if !bytes.contains(&0) => None,
        _ if zeros(1) > zeros(0) * 4 + bytes.len() / 8 => Some(Encoding::Utf16Le),
        _ if zeros(0) > zeros(1) * 4 + bytes.len() / 8 => Some(Encoding::Utf16Be),
        _ => None,
    }
}

/// Line by line, because `echo >>` puts UTF-8 at the end of any file.
fn decode_by_line(bytes: &[u8]) -> (String, Encoding) {
    if let Ok(text) = std::str::from_utf8(bytes) {
        return (text.into(), Encoding::Utf8);
    }
    let (mut text, mut saw_utf8, mut saw_1252) = (String::new(), false, false);
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        if let Ok(line) = std::str::from_utf8(line) {
            saw_utf8 |= !line.is_ascii();
            text += line;
        } else {
            saw_1252 = true;
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
            text += &WINDOWS_1252.decode_without_bom_handling(line).0;
        }
    }
    (text, if saw_1252 && !saw_utf8 { Encoding::Windows1252 } else { Encoding::Utf8 })
}

impl Style {
    /// The bytes of `text` in this style. If they would not read back the same, they are UTF-8, with a mark if
    /// that is what it takes.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let utf8 = Self { encoding: Encoding::Utf8, ..self };
        let marked = Self { has_bom: true, ..utf8 }.bytes(text);
        let wanted = decode(&marked).0;
        [self, utf8]
            .into_iter()
            .map(|style| style.bytes(text))
            .find(|bytes| decode(bytes).0 == wanted)
            .unwrap_or(marked)
    }

    fn bytes(self, text: &str) -> Vec<u8> {
        let mark = if self.has_bom { "\u{feff}" } else { "" };
        let text = mark.to_owned() + &text.replace('\n', if self.has_crlf { "\r\n" } else { "\n" });
        match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Encoding::Windows1252 => WINDOWS_1252.encode(&text).0.into_owned(),
        }
    }
}

/// `text` with each character that could steer a terminal replaced by `?`.
pub fn printable(text: &str) -> String {
    text.replace(is_control, "?")
}
