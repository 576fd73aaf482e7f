//! Text files as people's editors save them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::validation_error::is_control;

/// The text of a file in any encoding. Its lines end in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    with_unix_line_ends(decode_with_line_ends(bytes))
}

/// For a file that is written back, and should keep its line ends.
pub fn decode_with_line_ends(bytes: &[u8]) -> String {
    // Files that were joined with `cat` have a byte order mark in the middle too.
    guess_encoding(bytes).decode(bytes).0.replace('\u{feff}', "")
}

pub fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

/// For UTF-8 that is read as bytes.
pub fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

pub fn with_unix_line_ends(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// `text` with each character that could steer a terminal replaced by `?`.
pub fn printable(text: &str) -> String {
    text.replace(is_control, "?")
}
