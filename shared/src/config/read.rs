//! Reading the config.

use std::io;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use toml_edit::{Document, Item, TableLike};

use super::{Binding, Config, Key};
use crate::validation_error::nearest;
use crate::{Invalid, files, text};

const SETTINGS: [&str; 12] = [
    "player",
    "theme",
    "animation",
    "digits",
    "colors",
    "glyphs",
    "mouse",
    "sound",
    "confirm_assist",
    "show_time",
    "keys",
    "tiles",
];

/// A config with all that could be read of it, and what could not.
#[derive(Debug, Default)]
pub struct Reading {
    /// Has the default wherever the file has no good value.
    pub config: Config,
    /// Unknown keys, each with its line.
    pub warnings: Vec<String>,
    /// The first bad value, with its line.
    pub error: Option<Invalid>,
}

impl Config {
    /// Reads the file at `path`, which need not exist.
    pub fn read(path: &Path) -> io::Result<Reading> {
        let bytes = files::read_stored(path)?;
        if bytes.is_empty() {
            return Ok(Reading::default());
        }
        let text = text::decode(&bytes);
        check_size(&text)?;
        let mut reader = Reader { path, text: &text, reading: Reading::default() };
        match Document::parse(&text) {
            Ok(document) => reader.settings(document.as_table()),
            Err(error) => {
                let fault = Invalid::new(text::printable(error.message()));
                reader.fail(error.span(), fault.hint(advice(&text, error.span())));
            }
        }
        Ok(reader.reading)
    }
}

/// The TOML parser takes over a hundred bytes of memory for each byte that is not in a comment.
pub(super) fn check_size(text: &str) -> io::Result<()> {
    const MAX_BYTES_OF_SETTINGS: usize = 256 << 10;
    let is_comment = |line: &str| line.starts_with('#') && !line.contains("\"\"\"") && !line.contains("'''");
    let size: usize =
        text.lines().map(|line| if is_comment(line.trim_start()) { 1 } else { line.len() + 1 }).sum();
    if size > MAX_BYTES_OF_SETTINGS {
        return Err(io::Error::other("without its comments it is larger than the limit of 256 KiB"));
    }
    Ok(())
}

struct Reader<'a> {
    path: &'a Path,
    text: &'a str,
    reading: Reading,
}

impl Reader<'_> {
    fn settings(&mut self, table: &dyn TableLike) {
        for (name, item) in table.iter() {
            let span = table.key(name).and_then(toml_edit::Key::span);
            let config = &mut self.reading.config;
            let outcome = match name {
                "player" => word(item).map(|player| config.player = Some(player)),
                "theme" => word(item).map(|theme| config.theme = theme),
                "animation" => word(item).map(|animation| config.animation = animation),
                "digits" => word(item).map(|digits| config.digits = digits),
                "colors" => word_or_number(item).map(|colors| config.colors = colors),
                "glyphs" => word(item).map(|glyphs| config.glyphs = glyphs),
                "mouse" => switch(item).map(|on| config.mouse = on),
                "sound" => switch(item).map(|on| config.sound = on),
                "confirm_assist" => switch(item).map(|on| config.confirm_assist = on),
                "show_time" => switch(item).map(|on| config.show_time = on),
                "keys" => {
                    item.as_table_like().map(|keys| self.keys(keys)).ok_or_else(|| mistyped(item, "a table"))
                }
                "tiles" => item
                    .as_table_like()
                    .map(|tiles| self.tiles(tiles))
                    .ok_or_else(|| mistyped(item, "a table")),
                _ => {
                    self.warn(span, name, &SETTINGS);
                    continue;
                }
            };
            outcome.unwrap_or_else(|error| self.fail(span, error.at(name)));
        }
    }

    fn keys(&mut self, table: &dyn TableLike) {
        for (name, item) in table.iter() {
            let span = table.key(name).and_then(toml_edit::Key::span);
            let Some(&binding) = Binding::ALL.iter().find(|binding| binding.word() == name) else {
                self.warn(span, name, &Binding::ALL.iter().map(|binding| binding.word()).collect::<Vec<_>>());
                continue;
            };
            let keys: Result<Vec<Key>, Invalid> = match item.as_array() {
                Some(array) => array.iter().map(|value| word(&Item::Value(value.clone()))).collect(),
                None => word(item).map(|key| vec![key]),
            };
            let outcome = keys.and_then(|keys| self.reading.config.keys.bind(binding, keys));
            outcome.unwrap_or_else(|error| self.fail(span, error.at(name)));
        }
    }

    fn tiles(&mut self, table: &dyn TableLike) {
        for (name, item) in table.iter() {
            let span = table.key(name).and_then(toml_edit::Key::span);
            let Some(tile) = name.parse::<u64>().ok().filter(|&tile| tile > 1 && tile.is_power_of_two())
            else {
                self.warn(
                    span,
                    name,
                    &["2", "4", "8", "16", "32", "64", "128", "256", "512", "1024", "2048", "4096"],
                );
                continue;
            };
            let color = item.as_str().ok_or_else(|| mistyped(item, "a colour in quotes, as in \"#123456\""));
            let outcome = color.and_then(|color| self.reading.config.tiles.set(tile, color));
            outcome.unwrap_or_else(|error| self.fail(span, error.at(name)));
        }
    }

    fn warn(&mut self, span: Option<Range<usize>>, name: &str, known: &[&str]) {
        const MAX_WARNINGS: usize = 20;
        if self.reading.warnings.len() == MAX_WARNINGS {
            return;
        }
        // A setting that was added at the end of the file lands in the last table.
        let advice = if SETTINGS.contains(&name) {
            "move it above [keys] and [tiles]".to_owned()
        } else {
            format!("did you mean '{}'?", nearest(name, known).map_or("", |(word, _)| word))
        };
        self.reading.warnings.push(format!(
            "{}: unknown key {}; {advice}",
            self.place(span),
            Invalid::quote(name)
        ));
    }

    fn fail(&mut self, span: Option<Range<usize>>, error: Invalid) {
        if self.reading.error.is_none() {
            self.reading.error = Some(error.at(self.place(span)));
        }
    }

    fn place(&self, span: Option<Range<usize>>) -> String {
        format!("{}, line {}", self.path.display(), line_index(self.text, span) + 1)
    }
}

/// A word processor's spaces and quotes look like the right ones, so they are named.
fn advice(text: &str, span: Option<Range<usize>>) -> String {
    let line = text.lines().nth(line_index(text, span)).unwrap_or_default();
    match line
        .chars()
        .find(|&letter| "“”„‘’＝".contains(letter) || (letter.is_whitespace() && !letter.is_ascii()))
    {
        Some(odd) => format!("the line has U+{:04X}; use plain spaces, quotes and signs", u32::from(odd)),
        None if line.replace(' ', "").contains("=#") => {
            "put a colour in quotes, as in: 2 = \"#123456\"".into()
        }
        None => "write each setting once, as in: theme = \"paper\"".into(),
    }
}

fn line_index(text: &str, span: Option<Range<usize>>) -> usize {
    text.bytes().take(span.map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count()
}

fn word<T: FromStr<Err = Invalid>>(item: &Item) -> Result<T, Invalid> {
    item.as_str().ok_or_else(|| mistyped(item, "text in quotes"))?.parse()
}

fn word_or_number<T: FromStr<Err = Invalid>>(item: &Item) -> Result<T, Invalid> {
    item.as_integer().map_or_else(|| word(item), |number| number.to_string().parse())
}

fn switch(item: &Item) -> Result<bool, Invalid> {
    item.as_bool().ok_or_else(|| mistyped(item, "true or false, without quotes"))
}

fn mistyped(item: &Item, wanted: &str) -> Invalid {
    Invalid::new(format!("a value of type {} does not fit here", item.type_name()))
        .hint(format!("use {wanted}"))
}
