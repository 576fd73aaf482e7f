//! Changing the config, with its comments, order and line ends kept.

use std::io;
use std::path::Path;

use toml_edit::{DocumentMut, Item, Value};

use super::Config;
use crate::{files, text};

impl Config {
    /// Writes the settings that differ from `before` to the file at `path`, and leaves the rest of it alone.
    pub fn save_changes(&self, before: &Self, path: &Path) -> io::Result<()> {
        let text = text::decode_with_line_ends(&files::read_stored(path)?);
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let text = text::with_unix_line_ends(text);
        super::read::check_size(&text)?;
        let mut document: DocumentMut = text.parse().map_err(|_| io::Error::other("it is not valid TOML"))?;
        for ((name, new), (_, old)) in self.values().into_iter().zip(before.values()) {
            if new.as_ref().map(Value::to_string) != old.as_ref().map(Value::to_string) {
                set(&mut document, name, new);
            }
        }
        path.parent().map_or(Ok(()), files::create_synced_dir)?;
        files::replace(path, document.to_string().replace('\n', line_end).as_bytes())
    }

    fn values(&self) -> [(&'static str, Option<Value>); 10] {
        [
            ("player", self.player.as_ref().map(|player| player.as_str().into())),
            ("theme", Some(self.theme.word().into())),
            ("animation", Some(self.animation.word().into())),
            ("digits", Some(self.digits.word().into())),
            ("colors", Some(self.colors.word().into())),
            ("glyphs", Some(self.glyphs.word().into())),
            ("mouse", Some(self.mouse.into())),
            ("sound", Some(self.sound.into())),
            ("confirm_assist", Some(self.confirm_assist.into())),
            ("show_time", Some(self.show_time.into())),
        ]
    }
}

fn set(document: &mut DocumentMut, name: &str, value: Option<Value>) {
    match (document.get_mut(name).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut value)) => {
            // A comment after the value is part of its decoration.
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        (None, Some(value)) => document[name] = Item::Value(value),
        (_, None) => drop(document.remove(name)),
    }
}
