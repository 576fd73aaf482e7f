//! What the fuzz targets check in this crate.

use std::time::Duration;

use twenty48_shared::config::Key;

use crate::terminal::{Decoder, DecoderSettings, Input};

fn decode(decoder: &mut Decoder, bytes: &[u8], size: usize, now: Duration) -> Vec<Input> {
    bytes.chunks(size).for_each(|chunk| decoder.feed(chunk, now));
    decoder.expire(now + Duration::from_secs(10));
    std::iter::from_fn(|| decoder.next()).collect()
}

/// No input makes the key decoder panic, no paste or reply becomes a key, and the keyboard always comes back.
pub fn keys(bytes: &[u8]) {
    let settings =
        DecoderSettings { alt_means_esc: bytes.len().is_multiple_of(2), ..DecoderSettings::default() };
    let fresh = |bytes: &[u8], size| decode(&mut Decoder::new(settings), bytes, size, Duration::ZERO);
    let mut decoder = Decoder::new(settings);
    assert_eq!(decode(&mut decoder, bytes, 1, Duration::ZERO), fresh(bytes, 4096));
    assert_eq!(decode(&mut decoder, b"a", 1, Duration::from_secs(60)), [Input::Key(Key::Char('a'))]);

    if !bytes.windows(6).any(|window| window == b"\x1b[201~") {
        assert!(matches!(fresh(&[b"\x1b[200~", bytes, b"\x1b[201~"].concat(), 3)[..], [Input::Paste(_)]));
    }
    let text = String::from_utf8_lossy(bytes).replace(char::is_control, "");
    assert_eq!(fresh(format!("\x1b]{text}\x1b\\").as_bytes(), 3), []);
}

#[test]
fn the_check_of_keys_passes_on_an_example() {
    keys(b"a\x1b[D\x1b[200~x\x1b[201~\x1b]11;r\x07\x1b[97;5u\x1b[<0;1;1M");
}
