//! The fields of an export's text, which its reader takes one by one.

use std::collections::BTreeMap;

use crate::Invalid;
use crate::games::Options;

/// The new tiles follow from the seed.
pub(super) const SEEDED_FORMAT: u32 = 1;
/// The export has the field `recording`, which lists the new tiles.
pub(super) const RECORDED_FORMAT: u32 = 2;
pub(super) const START: &str = "2048export;format:";
pub(super) const END: &str = ";end;";

pub(super) fn damaged(fault: String) -> Invalid {
    Invalid::new(fault).hint("the export was changed or damaged; export the game again")
}

pub(super) fn parse_yes_or_no(text: &str) -> Result<bool, Invalid> {
    match text {
        "yes" | "no" => Ok(text == "yes"),
        _ => Err(Invalid::unknown("value", text, &["yes", "no"])),
    }
}

/// The fields that have not been taken yet.
pub(super) struct Fields<'a>(BTreeMap<&'a str, &'a str>);

impl<'a> Fields<'a> {
    /// Text before the start and after the end, such as a greeting or a signature, is passed over.
    pub(super) fn split(normalized: &'a str) -> Result<Self, Invalid> {
        let (_, body) = normalized.split_once(START).ok_or_else(|| {
            Invalid::new("this is not an export or a .vrs replay").hint(
                "an export begins with '2048 export;'; if you downloaded the file, check that it is complete",
            )
        })?;
        let format = body.split(';').next().unwrap_or_default();
        if !matches!(format.parse(), Ok(SEEDED_FORMAT | RECORDED_FORMAT)) {
            let format = Invalid::quote(format);
            return Err(Invalid::new(format!(
                "the export has format {format}, and this 2048 reads up to format {RECORDED_FORMAT}"
            ))
            .hint("upgrade 2048 to import it"));
        }
        let (body, _) =
            body.split_once(END).ok_or_else(|| damaged("the last line, 'end;', is missing".into()))?;
        let mut fields = BTreeMap::from([("format", format)]);
        for field in body.split(';').skip(1) {
            let unnamed = || damaged(format!("{} is not a field", Invalid::quote(field)));
            let (name, value) = field.split_once(':').ok_or_else(unnamed)?;
            if fields.insert(name, value).is_some() {
                return Err(damaged(format!("the field {} stands twice", Invalid::quote(name))));
            }
        }
        Ok(Self(fields))
    }

    fn optional<T>(
        &mut self,
        name: &str,
        read: fn(&'a str) -> Result<T, Invalid>,
    ) -> Result<Option<T>, Invalid> {
        self.0.remove(name).map(read).transpose().map_err(|error| error.at(name))
    }

    pub(super) fn required<T>(
        &mut self,
        name: &str,
        read: fn(&'a str) -> Result<T, Invalid>,
    ) -> Result<T, Invalid> {
        self.optional(name, read)?.ok_or_else(|| damaged(format!("the field '{name}' is missing")))
    }

    pub(super) fn options(&mut self) -> Result<Options, Invalid> {
        let cells = |list: &str| {
            let cell = |word: &str| {
                word.parse().map_err(|_| damaged(format!("{} is no cell", Invalid::quote(word))))
            };
            list.split(',').map(cell).collect()
        };
        Ok(Options {
            size: self.optional("size", str::parse)?,
            goal: self.optional("goal", str::parse)?,
            one_merge: self.optional("one-merge", parse_yes_or_no)?.unwrap_or_default(),
            board: self.optional("board", str::parse)?,
            heat: self.optional("heat", str::parse)?,
            speed: self.optional("speed", str::parse)?,
            safe_cells: self.optional("safe-cells", cells)?,
            vs: self.optional("vs", str::parse)?,
            simple: self.optional("simple", parse_yes_or_no)?.unwrap_or_default(),
        })
    }

    pub(super) fn first_unread(&self) -> Option<&str> {
        self.0.keys().next().copied()
    }
}
