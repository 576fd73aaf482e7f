//! The text of one highscore file. People edit it, so every line is written back as it was read.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::path::Path;

use twenty48_shared::protocol::{Error, Score};
use twenty48_shared::{files, text};

use super::counts::LineChanges;
use super::line::{self, Doubt};
use crate::disk::check_not_dangling;

/// Bounds the memory that a file takes. Blank lines take none, and do not count.
const MAX_LINES: usize = 100_000;
/// Far more than a name and a score, with any padding.
const MAX_LINE_BYTES: usize = 4096;

struct Line {
    /// Without its line end.
    range: Range<usize>,
    reading: Result<Score, Doubt>,
    /// The name and the number just as they stand, where that differs from how a person would read the line.
    literal: Option<Score>,
}

pub(crate) struct ScoreFile {
    /// Each line ends in `\n`.
    text: String,
    has_crlf: bool,
    lines: Vec<Line>,
}

impl ScoreFile {
    /// A file that is not there is empty.
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let bytes = files::read_stored(path).map_err(|error| Error::storage("read", path, &error))?;
        // A link to a file that is yet to be made is fine, as long as the folder for it is there.
        if bytes.is_empty() && !files::follow_links(path).parent().is_some_and(Path::exists) {
            check_not_dangling(path)?;
        }
        Self::parse(&bytes).map_err(|error| Error::storage("read", path, &error))
    }

    pub(crate) fn parse(bytes: &[u8]) -> io::Result<Self> {
        let decoded = text::decode_with_line_ends(bytes);
        let has_crlf = decoded.contains("\r\n");
        let mut text = text::with_unix_line_ends(decoded);
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        let mut lines = Vec::new();
        let mut start = 0;
        for line in text.split_terminator('\n') {
            let range = start..start + line.len();
            start = range.end + 1;
            if line.trim().is_empty() {
                continue;
            } else if lines.len() == MAX_LINES {
                return Err(io::Error::other("it has more lines than the limit of 100,000"));
            }
            lines.push(Line::read(range, line));
        }
        let mut file = Self { text, has_crlf, lines };
        file.doubt_title();
        file.rank_lines_in_order();
        Ok(file)
    }

    /// A title such as `Top 10`, in any language, shows by standing first, above a higher score.
    fn doubt_title(&mut self) {
        let best = self.scores().map(|score| score.score).max().unwrap_or(0);
        let Some(first) = self.lines.first_mut() else { return };
        let text = &self.text[first.range.clone()];
        if first.reading.as_ref().is_ok_and(|score| score.score < best && line::may_be_title(text, score)) {
            first.reading = Err(Doubt::Title);
            first.literal = line::read_literally(text);
        }
    }

    /// Ranks the unclear lines that stand as we would have written them: a name, a space and a plain number, in order.
    ///
    /// No lower score stands above such a line. Below it only the next score counts, because people add theirs at the end.
    /// A title comes first, though, so a line before all scores must be the best.
    fn rank_lines_in_order(&mut self) {
        let best = self.scores().map(|score| score.score).max().unwrap_or(0);
        let mut above = None;
        let mut scores_above = Vec::new();
        for line in &self.lines {
            scores_above.push(above);
            above =
                line.reading.as_ref().map_or(above, |score| Some(score.score.min(above.unwrap_or(u64::MAX))));
        }
        let mut below = 0;
        for (line, above) in self.lines.iter_mut().zip(scores_above).rev() {
            let order = above.map_or(best.max(below)..=u64::MAX, |above| below..=above);
            let is_unclear = line.reading.as_ref().is_err_and(|&doubt| doubt != Doubt::Comment);
            if let Some(score) =
                line.literal.as_ref().filter(|score| is_unclear && order.contains(&score.score))
            {
                line.reading = Ok(score.clone());
            }
            below = line.reading.as_ref().map_or(below, |score| score.score);
        }
    }

    /// The text with quotes around the names of the lines that a game has recorded, and that read as something else
    /// without them, such as `#1 Dad 176`. `None` if there is no such line.
    pub(crate) fn with_quotes(&self, mut is_recorded: impl FnMut(&Score) -> bool) -> Option<String> {
        let mut text = String::new();
        let mut copied_to = 0;
        for line in &self.lines {
            if let Some(score) = line.literal.as_ref().filter(|score| is_recorded(score)) {
                text += &self.text[copied_to..line.range.start];
                text += &line::write_quoted(score);
                copied_to = line.range.end;
            }
        }
        (copied_to > 0).then(|| self.with_line_ends(text + &self.text[copied_to..]))
    }

    /// Other scores may bring a line into order, as when the last score under a title goes. It then becomes a comment.
    fn with_unranked_lines_kept_so(&self, new_text: &str) -> io::Result<String> {
        let unranked = self.lines.iter().filter(|line| line.reading.is_err() && line.literal.is_some());
        let mut unranked = unranked.map(|line| &self.text[line.range.clone()]).peekable();
        if unranked.peek().is_none() {
            return Ok(new_text.into());
        }
        let Self { mut text, lines, .. } = Self::parse(new_text.as_bytes())?;
        let mut starts = Vec::new();
        for line in lines {
            if unranked.next_if_eq(&&text[line.range.clone()]).is_some() && line.reading.is_ok() {
                starts.push(line.range.start);
            }
        }
        starts.into_iter().rev().for_each(|start| text.insert_str(start, "# "));
        Ok(text)
    }

    fn with_line_ends(&self, text: String) -> String {
        if self.has_crlf { text.replace('\n', "\r\n") } else { text }
    }

    pub(crate) fn scores(&self) -> impl Iterator<Item = &Score> {
        self.lines.iter().filter_map(|line| line.reading.as_ref().ok())
    }

    /// Best first, and equal scores in the order of the file.
    pub(crate) fn ranking(&self) -> Vec<Score> {
        let mut scores: Vec<_> = self.scores().cloned().collect();
        scores.sort_by_key(|score| Reverse(score.score));
        scores
    }

    /// The lines that are not ranked, each with its number and the reason. A comment without a score needs none.
    pub(crate) fn ignored_lines(&self) -> impl Iterator<Item = (usize, &str, &'static str)> {
        let mut number = 1;
        let mut counted_to = 0;
        self.lines.iter().filter_map(move |line| {
            let doubt = line.reading.as_ref().err()?;
            if *doubt == Doubt::Comment && line.literal.is_none() {
                return None;
            }
            number += self.text[counted_to..line.range.start].matches('\n').count();
            counted_to = line.range.start;
            Some((number, self.text[line.range.clone()].trim_ascii(), doubt.explanation()))
        })
    }

    /// The file after these changes, in UTF-8. Of equal lines the last ones go, and new lines take their places.
    pub(crate) fn changed(&self, changes: &LineChanges) -> io::Result<Vec<u8>> {
        let mut to_remove = BTreeMap::<&Score, usize>::new();
        changes.removed.iter().for_each(|score| *to_remove.entry(score).or_default() += 1);
        let written = |score: &Score| (score.score, Cow::from(line::write(score)));
        let mut added = changes.added.iter().map(written);
        let mut scores = Vec::new();
        for line in self.lines.iter().rev() {
            let Ok(score) = &line.reading else { continue };
            if let Some(left @ 1..) = to_remove.get_mut(score) {
                *left -= 1;
                scores.extend(added.next());
            } else if line.literal.as_ref() == Some(score) {
                // In quotes, it is read rightly wherever it stands.
                scores.push(written(score));
            } else {
                scores.push((score.score, Cow::from(&self.text[line.range.clone()])));
            }
        }
        scores.reverse();
        scores.extend(added);
        scores.sort_by_key(|&(points, _)| Reverse(points));
        self.with_score_lines(scores.into_iter().map(|(_, line)| line + "\n"))
    }

    /// The scores go into the places that scores have now, and all other lines keep theirs.
    fn with_score_lines<'a>(
        &self,
        mut sorted: impl ExactSizeIterator<Item = Cow<'a, str>>,
    ) -> io::Result<Vec<u8>> {
        let places: Vec<_> = self.lines.iter().filter(|line| line.reading.is_ok()).collect();
        if self.lines.len() - places.len() + sorted.len() > MAX_LINES {
            return Err(io::Error::other("it is at the limit of 100,000 lines"));
        }
        let mut text = String::with_capacity(self.text.len());
        let mut copied_to = 0;
        for place in &places {
            text += &self.text[copied_to..place.range.start];
            text.extend(sorted.next());
            copied_to = place.range.end + 1;
        }
        // Further scores follow the last one, or the whole text if it has none.
        let end = if places.is_empty() { self.text.len() } else { copied_to };
        text += &self.text[copied_to..end];
        text.extend(sorted);
        text += &self.text[end..];
        let text = self.with_line_ends(self.with_unranked_lines_kept_so(&text)?);
        if text.len() > files::MAX_TEXT_FILE {
            return Err(io::Error::other("it is at the limit of 16 MiB"));
        }
        Ok(text.into_bytes())
    }
}

impl Line {
    fn read(range: Range<usize>, text: &str) -> Self {
        if text.trim_ascii().len() > MAX_LINE_BYTES {
            return Self { range, reading: Err(Doubt::NotAScore), literal: None };
        }
        let reading = line::read_as_typed(text);
        let literal = line::read_literally(text).filter(|literal| reading.as_ref() != Ok(literal));
        Self { range, reading, literal }
    }
}
