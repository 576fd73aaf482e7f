//! The text of one highscore file. People edit it, so every line is written back as it was read.

use twenty48_shared::protocol::Score;
use twenty48_shared::text::{self, Style};

/// A score enters if fewer than this many are at least as good.
const PLACES: usize = 100;

struct Line {
    text: String,
    score: Option<Score>,
}

pub(crate) struct Sheet {
    lines: Vec<Line>,
    style: Style,
}

impl Sheet {
    pub(crate) fn parse(bytes: &[u8]) -> Self {
        let (text, style) = text::decode(bytes);
        Self {
            lines: text.lines().map(|line| Line { text: line.into(), score: parse_line(line) }).collect(),
            style,
        }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.style.encode(&self.lines.iter().flat_map(|line| [&line.text, "\n"]).collect::<String>())
    }

    /// Best first, and equal scores in the order of the file.
    pub(crate) fn ranking(&self) -> Vec<&Score> {
        let mut scores: Vec<_> = self.scores().collect();
        scores.sort_by_key(|score| std::cmp::Reverse(score.score));
        scores
    }

    /// The lines that are neither blank nor a score, with their numbers.
    pub(crate) fn unreadable(&self) -> impl Iterator<Item = (usize, &str)> {
        let numbered = (1..).zip(&self.lines).filter(|(_, line)| line.score.is_none());
        numbered.map(|(number, line)| (number, line.text.trim())).filter(|(_, text)| !text.is_empty())
    }

    pub(crate) fn count(&self, wanted: &Score) -> usize {
        self.scores().filter(|&score| score == wanted).count()
    }

    pub(crate) fn admits(&self, points: u64) -> bool {
        self.scores().filter(|score| score.score >= points).count() < PLACES
    }

    /// Adds a score, in place of `replaces` if that is there, and sorts the scores. Other lines keep their places.
    pub(crate) fn put(&mut self, score: &Score, replaces: Option<&Score>) {
        let new = Line { text: format!("{} {}", score.player, score.score), score: Some(score.clone()) };
        let old =
            replaces.and_then(|old| self.lines.iter().rposition(|line| line.score.as_ref() == Some(old)));
        if let Some(place) = old {
            self.lines[place] = new;
        } else {
            let last = self.lines.iter().rposition(|line| line.score.is_some());
            self.lines.insert(last.map_or(self.lines.len(), |last| last + 1), new);
        }
        let mut places: Vec<&mut Line> = self.lines.iter_mut().filter(|line| line.score.is_some()).collect();
        let take =
            |line: &mut &mut Line| Line { text: std::mem::take(&mut line.text), score: line.score.take() };
        let mut sorted: Vec<Line> = places.iter_mut().map(take).collect();
        sorted.sort_by_key(|line| std::cmp::Reverse(line.score.as_ref().map(|score| score.score)));
        places.into_iter().zip(sorted).for_each(|(place, line)| *place = line);
    }

    fn scores(&self) -> impl Iterator<Item = &Score> {
        self.lines.iter().filter_map(|line| line.score.as_ref())
    }
}

/// The score is the last word, and the name is all before it. A line that we wrote must read back the same,
/// whatever the name ends in, so nothing but white space is taken off a name.
fn parse_line(line: &str) -> Option<Score> {
    let line = line.trim().replace('\t', " ");
    let read = |(name, points): (&str, &str)| {
        Some(Score { player: name.parse().ok()?, score: parse_points(points)? })
    };
    // An ordinary space ends the name even before three digits, as in `PLAYER 2 500`.
    let by_space = line.rsplit_once(' ').and_then(read);
    by_space.or_else(|| line.rsplit_once(['\u{a0}', '\u{3000}', ';']).and_then(read))
}

/// Digits, in groups of three if they are grouped at all, so that `42.5` is not taken for 425.
fn parse_points(text: &str) -> Option<u64> {
    let groups: Vec<&str> =
        text.split([',', '.', '\'', '’', '_', '\u{a0}', '\u{202f}', '\u{2009}']).collect();
    let is_grouped_well = match &groups[..] {
        [first, rest @ ..] if !rest.is_empty() => {
            (1..=3).contains(&first.len()) && rest.iter().all(|g| g.len() == 3)
        }
        _ => true,
    };
    let digits = groups.concat();
    (is_grouped_well && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| digits.parse().ok())?
}
