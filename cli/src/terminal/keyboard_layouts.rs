//! Keyboard layouts without Latin letters. A letter of one stands for the key in the same place on a US keyboard.

use twenty48_shared::config::Key;

const US: &str = "qwertyuiopasdfghjklzxcvbnm,.";

/// Each layout's language, and its letters in the order of [`US`]. A space is a key without a letter of its own.
/// Where two layouts have a letter in different places, the earlier one counts, unless the locale names the other.
const LAYOUTS: [(&str, &str); 14] = [
    ("ru", "йцукенгшщзфывапролдячсмитьбю"),
    ("uk", "йцукенгшщзфівапролдячсмитьбю"),
    ("be", "йцукенгшўзфывапролдячсмітьбю"),
    ("sr", "љњертзуиопасдфгхјклжџцвбнм"),
    ("mk", "љњертѕуиопасдфгхјклзџцвбнм"),
    ("bg", " уеишщксдзьяаожгтнвюйъэфхпрл"),
    ("el", " ςερτυθιοπασδφγηξκλζχψωβνμ"),
    // Escapes keep an editor from reordering the scripts that run from right to left.
    (
        "he",
        "  \u{5e7}\u{5e8}\u{5d0}\u{5d8}\u{5d5}\u{5df}\u{5dd}\u{5e4}\u{5e9}\u{5d3}\u{5d2}\u{5db}\u{5e2}\u{5d9}\u{5d7}\
         \u{5dc}\u{5da}\u{5d6}\u{5e1}\u{5d1}\u{5d4}\u{5e0}\u{5de}\u{5e6}\u{5ea}\u{5e5}",
    ),
    (
        "ar",
        "\u{636}\u{635}\u{62b}\u{642}\u{641}\u{63a}\u{639}\u{647}\u{62e}\u{62d}\u{634}\u{633}\u{64a}\u{628}\u{644}\
         \u{627}\u{62a}\u{646}\u{645}\u{626}\u{621}\u{624}\u{631}\u{fefb}\u{649}\u{629}\u{648}\u{632}",
    ),
    (
        "fa",
        "\u{636}\u{635}\u{62b}\u{642}\u{641}\u{63a}\u{639}\u{647}\u{62e}\u{62d}\u{634}\u{633}\u{6cc}\u{628}\u{644}\
         \u{627}\u{62a}\u{646}\u{645}\u{638}\u{637}\u{632}\u{631}\u{630}\u{62f}\u{67e}\u{648}",
    ),
    ("th", "ๆไ\u{e33}พะ\u{e31}\u{e35}รนยฟหกดเ\u{e49}\u{e48}าสผปแอ\u{e34}\u{e37}ทมใ"),
    ("hy", "ճփբսմուկըթջվգեանիտհժդչյզլքխշ"),
    ("ka", "ქწერტყუიოპასდფგჰჯკლზხცვბნმ"),
    ("ko", "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ"),
];

/// The layouts, with the one of the user's language first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct KeyboardLayouts {
    preferred: &'static str,
}

impl KeyboardLayouts {
    pub(crate) fn from_env() -> Self {
        let locales = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
        locales
            .map(|locale| Self::for_locale(&locale))
            .find(|found| !found.preferred.is_empty())
            .unwrap_or_default()
    }

    fn for_locale(locale: &str) -> Self {
        let language = locale.split(['_', '.', '@']).next();
        Self {
            preferred: LAYOUTS.iter().find(|layout| Some(layout.0) == language).map_or("", |layout| layout.1),
        }
    }

    /// The US key in the place of `key`, which is in lower case. Any other key stays what it is.
    pub(crate) fn to_us(self, key: Key) -> Key {
        let Key::Char(letter @ '\u{80}'..) = key else { return key };
        // Input methods for Chinese and Japanese send ASCII in its full-width form.
        if let '\u{ff01}'..='\u{ff5e}' = letter {
            return char::from_u32(u32::from(letter) - 0xfee0).map_or(key, Key::Char);
        }
        let mut layouts = std::iter::once(self.preferred).chain(LAYOUTS.map(|layout| layout.1));
        let found = layouts.find_map(|letters| letters.chars().zip(US.chars()).find(|pair| pair.0 == letter));
        found.map_or(key, |(_, us)| Key::Char(us))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(locale: &str, text: &str) -> String {
        let to_us =
            |letter| KeyboardLayouts::for_locale(locale).to_us(Key::Char(letter).folded()).to_string();
        text.chars().map(to_us).collect()
    }

    #[test]
    fn a_letter_stands_for_the_key_in_its_place() {
        for text in ["фывцнт", "ФЫВЦНТ", "фівцнт", "ασδςυν", "ㅁㄴㅇㅈㅛㅜ", "ａｓｄｗｙｎ", "asdwyn"]
        {
            assert_eq!(typed("C.UTF-8", text), "asdwyn", "{text}");
        }
        assert_eq!(typed("C.UTF-8", "é太"), "é太");
    }

    #[test]
    fn the_locale_decides_between_layouts_that_share_letters() {
        assert_eq!(typed("sr_RS.UTF-8", "асдњзн"), "asdwyn");
        assert_eq!(typed("bg_BG.UTF-8", "ьяаущх"), "asdwyn");
    }
}
