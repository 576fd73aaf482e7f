//! One line of a highscore file: as a person may have typed it, and as we write it.

use std::ops::RangeInclusive;

use twenty48_shared::protocol::Score;

/// What may stand between groups of three digits.
const GROUP_MARKS: [char; 8] = [',', '.', '\'', '’', '_', '\u{a0}', '\u{202f}', '\u{2009}'];
/// What may stand between a name and its score, besides white space.
const SEPARATORS: [char; 6] = [',', ';', ':', '=', '|', '：'];
/// The game's own name, and the years since it came out.
const NUMBERS_IN_TITLES: RangeInclusive<u64> = 2014..=2048;
const WORDS_IN_TITLES: [&str; 10] =
    ["best", "top", "score", "scores", "highscore", "highscores", "records", "my", "of", "in"];

const NAMES_OF_SUMS: [&str; 3] = ["total", "sum", "average"];

/// Why a line is not ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    NotAScore,
    Comment,
    Title,
    Sum,
    SeveralNumbers,
}

impl Doubt {
    /// Follows the line in a warning.
    pub(super) fn explanation(self) -> &'static str {
        match self {
            Self::NotAScore => "is not a name and a score, as in 'TOM 42000'",
            Self::Comment => "is a comment (if it is a score, put the name in double quotes)",
            Self::Title => "looks like a title (if it is a score, put the name in double quotes)",
            Self::Sum => {
                "looks like the sum of a spreadsheet (if it is a score, put the name in double quotes)"
            }
            Self::SeveralNumbers => {
                "has more than one number (write the score last and without spaces, and a name with a number in double \
                 quotes)"
            }
        }
    }
}

/// `TOM 42000`, with the name in quotes if it would otherwise read as something else.
pub(super) fn write(score: &Score) -> String {
    let plain = format!("{} {}", score.player, score.score);
    if read_as_typed(&plain).as_ref() == Ok(score) { plain } else { write_quoted(score) }
}

pub(super) fn write_quoted(score: &Score) -> String {
    format!("\"{}\" {}", score.player, score.score)
}

/// The name and the number just as they stand, which is right for a line that was stored without its quotes.
pub(crate) fn read_literally(line: &str) -> Option<Score> {
    let (name, points) = line.trim().rsplit_once(' ')?;
    let score: u64 = points.parse().ok()?;
    (score.to_string() == points).then_some(Score { player: name.parse().ok()?, score })
}

pub(super) fn read_as_typed(line: &str) -> Result<Score, Doubt> {
    let line = line.trim();
    if ["#", "//", "; ", "-- "].iter().any(|mark| line.starts_with(mark)) {
        return Err(Doubt::Comment);
    }
    let line = normalized(line);
    read_name_and_score(&line).or_else(|doubt| {
        without_zero_fraction(&line).and_then(|line| read_name_and_score(line).ok()).ok_or(doubt)
    })
}

/// A spreadsheet may write a whole number as `42000.0`, or as `42000,00` where commas do not separate its columns.
fn without_zero_fraction(line: &str) -> Option<&str> {
    let before_zeros = line.strip_suffix('0')?.trim_end_matches('0');
    let has_decimal_comma = line.matches(',').count() == 1 && line.contains([';', '\t']);
    let whole =
        before_zeros.strip_suffix('.').or(before_zeros.strip_suffix(',').filter(|_| has_decimal_comma))?;
    whole.ends_with(|letter: char| letter.is_ascii_digit()).then_some(whole)
}

fn read_name_and_score(line: &str) -> Result<Score, Doubt> {
    let (rest, points, score) = split_off_score(line).ok_or(Doubt::NotAScore)?;
    let name = without_separator(rest);
    let separator = &rest[name.len()..];
    let name = without_rank(name);
    let player = |name: &str| name.replace('\t', " ").parse().map_err(|_| Doubt::NotAScore);
    if let Some(quoted) = name.strip_prefix('"').and_then(|name| name.strip_suffix('"')) {
        return Ok(Score { player: player(quoted)?, score });
    }
    let player = player(name)?;
    if has_another_number(name, separator, points) {
        return Err(Doubt::SeveralNumbers);
    }
    if name == "Top"
        || (NUMBERS_IN_TITLES.contains(&score) && (words(name).count() > 2 || has_title_word(name)))
    {
        return Err(Doubt::Title);
    }
    if NAMES_OF_SUMS.iter().any(|known| known.eq_ignore_ascii_case(name)) {
        return Err(Doubt::Sum);
    }
    Ok(Score { player, score })
}

/// Whether this would be a title if it stood first, above a higher score.
pub(super) fn may_be_title(line: &str, score: &Score) -> bool {
    !line.contains('"') && (NUMBERS_IN_TITLES.contains(&score.score) || has_title_word(score.player.as_str()))
}

/// Without bullets, table borders, empty columns, quotes around the score, and spaces within it.
fn normalized(line: &str) -> String {
    let line = ["- ", "* ", "• ", "|"].iter().find_map(|start| line.strip_prefix(start)).unwrap_or(line);
    let mut line = line.trim_end_matches([',', ';', '|', ' ', '\t']).trim_start().to_owned();
    // Mail and web pages may turn every space into a no-break space.
    if !line.contains([' ', '\t']) && !line.contains(SEPARATORS) {
        line = line.replace('\u{a0}', " ");
    }
    if let Some((rest, points)) = line.strip_suffix('"').and_then(|line| line.rsplit_once('"')) {
        line = format!("{rest} {points}");
    }
    join_digit_groups(line)
}

/// `42 000` is one number, because no score starts with 0. `9 500` may be a name's 9 and 500 points, and stays apart.
fn join_digit_groups(mut line: String) -> String {
    let is_group = |word: &str| word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_digit());
    if !line.rsplit_once(' ').is_some_and(|(_, last)| is_group(last) && last.starts_with('0')) {
        return line;
    }
    while let Some(space) = line.rfind(' ') {
        let before = line[..space].trim_end_matches(|letter: char| letter.is_ascii_digit());
        let digits = space - before.len();
        if !(1..=3).contains(&digits) || before.ends_with(char::is_alphabetic) {
            break;
        }
        let may_go_on = digits == 3 && before.ends_with(' ');
        line.remove(space);
        if !may_go_on {
            break;
        }
    }
    line
}

/// The longest number at the end of the line that follows a separator: all before it, its text, and its value.
fn split_off_score(line: &str) -> Option<(&str, &str, u64)> {
    let first =
        line.trim_end_matches(|letter: char| letter.is_ascii_digit() || GROUP_MARKS.contains(&letter)).len();
    line[first..].char_indices().find_map(|(offset, _)| {
        let (rest, points) = line.split_at(first + offset);
        (without_separator(rest).len() < rest.len()).then(|| Some((rest, points, parse_points(points)?)))?
    })
}

/// Digits, in groups of three if they are grouped at all, so that `42.5` is not taken for 425.
fn parse_points(text: &str) -> Option<u64> {
    let mut groups = text.split(GROUP_MARKS);
    let first = groups.next()?;
    let is_grouped_well =
        first == text || ((1..=3).contains(&first.len()) && groups.all(|group| group.len() == 3));
    is_grouped_well.then(|| text.replace(GROUP_MARKS, "").parse().ok())?
}

fn without_separator(text: &str) -> &str {
    // A dash that touches the number is its sign.
    let may_be_dash = text.ends_with(' ');
    let text = text.trim_end_matches(|letter: char| letter.is_whitespace() || SEPARATORS.contains(&letter));
    let is_dash = |last: &str| !last.is_empty() && last.chars().all(|letter| "-–—>".contains(letter));
    match text.rsplit_once(' ') {
        Some((name, last)) if may_be_dash && is_dash(last) => name.trim_end(),
        _ if text.ends_with("..") => text.trim_end_matches(['.', ' ']),
        _ => text,
    }
}

/// Without a leading `1.`, `1)` or `1st`, or a first column that holds only a number.
fn without_rank(name: &str) -> &str {
    let after_digits = name.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let ordinal = ["st ", "nd ", "rd ", "th "].iter().find_map(|ending| after_digits.strip_prefix(ending));
    let rest =
        ordinal.or(after_digits.trim_start_matches(' ').strip_prefix(['.', ')', ':', ',', ';', '|', '\t']));
    let rest = rest.map(|rest| rest.trim_start_matches([' ', '\t', ',', ';', '|']));
    match rest {
        Some(rest) if (1..=3).contains(&(name.len() - after_digits.len())) && !rest.is_empty() => rest,
        _ => name,
    }
}

/// Whether the name holds a number that may be the score, a part of it, a rank or a date. `Player 2` does not.
fn has_another_number(name: &str, separator: &str, points: &str) -> bool {
    let digits = |word: &str| word.bytes().filter(u8::is_ascii_digit).count();
    let is_number = |word: &str| digits(word) > 0 && !word.contains(char::is_alphabetic);
    if words(name).next().is_some_and(is_number)
        || words(name).any(|word| is_number(word) && digits(word) >= 3)
    {
        return true;
    }
    // In a file with commas between its columns, the last may be the top tile.
    if separator == "," && [",128", ",256", ",512"].iter().any(|tile| points.ends_with(tile)) {
        return true;
    }
    let Some(last) = words(name).last().filter(|last| is_number(last)) else { return false };
    let before = name.strip_suffix(last).and_then(|before| before.strip_suffix(' '));
    let is_own_column = before.is_none_or(|before| without_separator(before) != before);
    let may_be_one_number = points.starts_with('0')
        || (separator == " " && points.len() == 3)
        || (separator == "," && (points.len() <= 3 || points.contains(',')));
    let may_be_score_and_year =
        digits(last) > 1 && points.parse().is_ok_and(|year| NUMBERS_IN_TITLES.contains(&year));
    is_own_column || may_be_one_number || may_be_score_and_year
}

fn has_title_word(name: &str) -> bool {
    words(name).any(|word| WORDS_IN_TITLES.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|letter: char| letter.is_whitespace() || SEPARATORS.contains(&letter))
        .filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_lines_read_as_they_were_meant() {
        let tom = [
            "TOM 42 000",
            "1. TOM 42000",
            "12)TOM 42000",
            "TOM: 42000",
            "TOM, 42000",
            "TOM,42000",
            "TOM,42,000",
            "TOM=42000",
            "TOM - 42.000",
            "TOM......42000",
            "1\tTOM\t42000\t",
            "1;TOM;42 000;;",
            "| 1 | TOM | 42000 |",
            "\"TOM\",\"42,000\"",
            "- TOM: 42 000",
            "TOM\u{a0}42\u{a0}000",
            "TOM 0042000",
            "1.  TOM  42000",
            "1st TOM 42000",
            "TOM,42000.0",
            "TOM 42000.000",
            "\"TOM\",\"42,000.00\"",
            "TOM;42.000,00",
            "TOM\t42000,0",
        ];
        let others = [
            ("Player 2 42 000", "Player 2", 42000),
            ("TOM 1 242 000", "TOM", 1_242_000),
            ("Player 2 4", "Player 2", 4),
            ("Player 2\t500", "Player 2", 500),
            ("\"ANN 9\" 500", "ANN 9", 500),
            ("R2D2,500", "R2D2", 500),
            ("-=ACE=- 176", "-=ACE=-", 176),
            ("Doe, J. 176", "Doe, J.", 176),
            ("Mary Ann 2048", "Mary Ann", 2048),
        ];
        for (line, name, score) in tom.map(|line| (line, "TOM", 42000)).into_iter().chain(others) {
            assert_eq!(read_as_typed(line), Ok(Score { player: name.parse().unwrap(), score }), "{line}");
        }
    }

    #[test]
    fn a_line_with_two_readings_gets_neither() {
        let several = [
            "TOM 42000 2026",
            "ANN 9 500",
            "TOM 1 042 500",
            "TOM 42,000 2026",
            "TOM;44;3",
            "TOM 42,5",
            "1 TOM 42000",
            "TOM 2026-01-05 42000",
            "TOM,42000,2026",
            "TOM 44 2026",
            "TOM: 44 3",
            "TOM 4,20,000",
            "TOM 42, 000",
            "TOM 42 00",
            "TOM,980,128",
            "TOM,42000,0",
        ];
        let others = [
            ("# OLD 99999", Doubt::Comment),
            ("; OLD 99999", Doubt::Comment),
            ("Top 10", Doubt::Title),
            ("My best in 2048", Doubt::Title),
            ("Highscores 2026", Doubt::Title),
            ("Total,78800", Doubt::Sum),
            ("BOB 4.5", Doubt::NotAScore),
            ("BOB -500", Doubt::NotAScore),
            ("42000 TOM", Doubt::NotAScore),
            ("42 000", Doubt::NotAScore),
        ];
        for (line, doubt) in several.map(|line| (line, Doubt::SeveralNumbers)).into_iter().chain(others) {
            assert_eq!(read_as_typed(line), Err(doubt), "{line}");
        }
    }
}
