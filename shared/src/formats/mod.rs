//! Games as text that people pass around.

pub(crate) mod export;
pub(crate) mod move_times;
pub mod verse;

/// The text of a file that may be a replay. A replay that is not UTF-8 is Latin-1, whatever its letters look like, and a
/// binary one becomes its Base64 text.
pub fn decode(bytes: &[u8]) -> String {
    if let Some(text) = verse::binary_as_text(bytes) {
        return text;
    }
    let latin1 = str::from_utf8(bytes)
        .is_err()
        .then(|| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0);
    match latin1.filter(|text| verse::is_replay(text)) {
        Some(replay) => crate::text::with_unix_line_ends(replay.into()),
        None => crate::text::decode(bytes),
    }
}
