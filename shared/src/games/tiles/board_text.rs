//! Reads a board from the ways in which people type, copy and print one.

use serde::Deserialize;

use crate::Invalid;

pub(super) type Rows = Vec<Vec<u64>>;

/// The word that `2048 show` prints between a thermal board and its heat.
const HEAT_LABEL: &str = "heat";
const TABLE_BARS: [char; 4] = ['|', '│', '┃', '║'];

/// The numbers in a text. A whole thermal game, as `show` prints it or as JSON, has its heat too.
pub(super) struct BoardText {
    pub(super) rows: Rows,
    pub(super) heat: Option<Rows>,
    pub(super) one_merge: bool,
}

pub(super) fn parse(text: &str) -> Result<BoardText, Invalid> {
    let text = without_colours(text).replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n");
    // Chat programs put a fence of backticks around code.
    let text: String = text.split_inclusive('\n').filter(|line| !line.starts_with("```")).collect();
    if let Some(lines) = lines_after_headline(&text) {
        return shown_board(lines.take_while(|line| line.split_whitespace().next().is_some_and(is_cell)));
    }
    let rows = match text.trim_start() {
        state if state.trim_start_matches(['"', '\'']).starts_with('{') => return json_state(state),
        _ if text.split_whitespace().any(|word| word == HEAT_LABEL) => return shown_board(text.lines()),
        _ if text.contains(['[', '(']) => nested_lists(&text)?,
        _ if text.contains(TABLE_BARS) => table(&text)?,
        _ => plain_rows(&text)?,
    };
    Ok(BoardText { rows, heat: None, one_merge: false })
}

fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next();
    first
        .into_iter()
        .chain(pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, rest)| rest)))
        .collect()
}

/// The headline of `show` ends in `moves 12`, or in `moves 12  assisted`.
fn lines_after_headline(text: &str) -> Option<impl Iterator<Item = &str>> {
    let is_headline = |line: &str| {
        let mut words = line.split_whitespace().rev().skip_while(|&word| word == "assisted");
        words.next().is_some_and(|count| count.parse::<u64>().is_ok()) && words.next() == Some("moves")
    };
    let mut lines = text.lines();
    lines.position(is_headline).map(|_| lines)
}

fn shown_board<'a>(lines: impl Iterator<Item = &'a str>) -> Result<BoardText, Invalid> {
    let lines: Vec<Vec<&str>> = lines.map(|line| line.split_whitespace().collect()).collect();
    let width = lines.iter().find_map(|words| words.iter().position(|&word| word == HEAT_LABEL));
    let mut rows = Rows::new();
    let mut heat = Rows::new();
    for words in lines.iter().filter(|words| !words.is_empty()) {
        let (tiles, heats) = words.split_at(width.unwrap_or(usize::MAX).min(words.len()));
        rows.push(cells(tiles.iter().copied())?);
        heat.push(cells(heats.iter().copied().filter(|&word| word != HEAT_LABEL))?);
    }
    Ok(BoardText { rows, heat: width.map(|_| heat), one_merge: false })
}

/// A state of ours, or the `gameState` that the web game saves. A browser's console shows that in quotes.
fn json_state(text: &str) -> Result<BoardText, Invalid> {
    #[derive(Deserialize)]
    struct State {
        board: Option<Numbers>,
        heat: Option<Numbers>,
        #[serde(default)]
        one_merge: bool,
        grid: Option<Grid>,
    }
    #[derive(Deserialize)]
    struct Grid {
        /// A list of columns.
        cells: Vec<Vec<Option<WebTile>>>,
    }
    #[derive(Deserialize)]
    struct WebTile {
        value: u64,
    }

    let unknown = || {
        Invalid::new("this is no JSON object with a field 'board' or 'grid'")
            .hint("give the rows of a classic or thermal board, as in [[2,2],[0,4]]")
    };
    let text = text.trim().trim_matches('\'');
    let unquoted = text.starts_with('"').then(|| serde_json::from_str::<String>(text).ok()).flatten();
    let state: State =
        serde_json::from_str(unquoted.as_deref().unwrap_or(text.trim_matches('"'))).map_err(|_| unknown())?;
    let rows_of = |Grid { cells }| {
        let height = cells.iter().map(Vec::len).max().unwrap_or(0).min(u8::MAX.into());
        let row = |row| {
            cells
                .iter()
                .filter_map(|column| column.get(row))
                .map(|tile: &Option<WebTile>| tile.as_ref().map_or(0, |tile| tile.value))
                .collect()
        };
        (0..height).map(row).collect()
    };
    let rows = state.board.map(Numbers::into_rows).or(state.grid.map(rows_of)).ok_or_else(unknown)?;
    Ok(BoardText { rows, heat: state.heat.map(Numbers::into_rows), one_merge: state.one_merge })
}

/// A board in JSON.
#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Numbers {
    Rows(Rows),
    Flat(Vec<u64>),
}

impl Numbers {
    pub(super) fn into_rows(self) -> Rows {
        match self {
            Self::Rows(rows) => rows,
            Self::Flat(cells) => vec![cells],
        }
    }
}

/// JSON, Python and NumPy. Each innermost pair of brackets is a row; a single pair holds plain rows, as in MATLAB.
fn nested_lists(text: &str) -> Result<Rows, Invalid> {
    let innermost = text.split(['[', '(']).skip(1).filter_map(|piece| Some(piece.split_once([']', ')'])?.0));
    let lists: Vec<&str> = innermost.collect();
    if text.matches(['[', '(']).count() != text.matches([']', ')']).count() {
        return Err(Invalid::new("the brackets of the board do not match").hint("copy all of it"));
    }
    match lists[..] {
        [whole] => plain_rows(whole),
        _ => lists
            .iter()
            .map(|list| cells(list.split([',', ' ', '\n', '\t']).filter(|word| !word.is_empty())))
            .collect(),
    }
}

/// A Markdown table, or a grid of lines as other programs print it.
fn table(text: &str) -> Result<Rows, Invalid> {
    let is_rule = |line: &&str| {
        line.contains(['-', '─', '━', '═', '=']) && !line.contains(char::is_alphanumeric) && {
            ["--", "-:", ":-", "─", "━", "═", "=="].iter().any(|dashes| line.contains(dashes))
        }
    };
    let mut lines: Vec<&str> =
        text.split(['\n', '/']).map(str::trim).filter(|line| !line.is_empty()).collect();
    // A single dash is an empty cell, except where Markdown has its rule.
    if let Some(second) =
        lines.get_mut(1).filter(|line| line.contains("|-|") && line.trim_matches(['|', '-']).is_empty())
    {
        *second = "--";
    }
    let row = |line: &str| {
        let inside = line.strip_prefix(TABLE_BARS).and_then(|rest| rest.strip_suffix(TABLE_BARS));
        inside.unwrap_or(line).split(TABLE_BARS).map(str::trim).map(cell).collect::<Result<Vec<_>, _>>()
    };
    // Markdown needs a header above its one rule. People fill it with words, leave it empty, or put the first row there.
    if lines.iter().filter(|line| is_rule(line)).count() == 1 && lines.get(1).is_some_and(is_rule) {
        let is_first_row =
            |header: Vec<u64>| header.iter().any(|&tile| tile > 0) || header.len() == lines.len() - 1;
        if !row(lines[0]).is_ok_and(is_first_row) {
            lines.remove(0);
        }
    }
    lines.into_iter().filter(|line| !is_rule(line)).map(row).collect()
}

/// Rows split by `/` or new lines. Nothing between two commas, semicolons or tabs is an empty cell.
fn plain_rows(text: &str) -> Result<Rows, Invalid> {
    let is_one_line = !text.trim_matches([' ', '\n']).contains(['/', '\n']);
    let row_ends: &[char] = if is_one_line { &[';'] } else { &['/', '\n'] };
    // Someone who writes `.` for an empty cell uses tabs only to line the cells up.
    let field_ends: &[char] = if text.contains([',', ';', '.']) { &[',', ';'] } else { &['\t'] };
    let lines = text.split(row_ends).filter(|line| !line.trim().is_empty() || line.contains(field_ends));
    let mut rows: Vec<Vec<&str>> = Vec::new();
    for line in lines {
        let fields = line.split(field_ends).map(str::trim);
        let has_spaced_cells = fields.clone().any(|field| field.contains(char::is_whitespace));
        rows.push(match has_spaced_cells {
            true => fields.flat_map(str::split_whitespace).collect(),
            false => fields.collect(),
        });
    }
    // If only some rows end in a separator, it is a slip and no empty cell.
    let is_even = |rows: &[Vec<&str>]| rows.iter().all(|row| row.len() == rows[0].len());
    let trimmed: Vec<Vec<&str>> =
        rows.iter().map(|row| row.strip_suffix(&[""]).unwrap_or(row).into()).collect();
    if !is_even(&rows) && is_even(&trimmed) {
        rows = trimmed;
    }
    rows.into_iter().map(|row| cells(row.into_iter())).collect()
}

fn cells<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<u64>, Invalid> {
    words.map(cell).collect()
}

fn is_cell(word: &str) -> bool {
    cell(word).is_ok()
}

fn cell(word: &str) -> Result<u64, Invalid> {
    match word.trim_matches(['"', '\'']).trim() {
        "" | "." | "·" | "-" | "_" | "None" | "null" => Ok(0),
        // NumPy and spreadsheets may write a whole number as `2.` or `2.0`.
        number => {
            let whole = number.strip_suffix(".0").or(number.strip_suffix('.')).unwrap_or(number);
            whole.parse().ok().or_else(|| shortened_tile(number)).ok_or_else(|| {
                Invalid::new(format!("{} is not a cell", Invalid::quote(word)))
                    .hint("write a number, or . for an empty cell")
            })
        }
    }
}

/// `32K` counts in steps of 1024, as our screen does. Players also write `65k` and `131k`, which are the first digits.
fn shortened_tile(word: &str) -> Option<u64> {
    let (power, digits) = (1..)
        .zip(['k', 'm', 'g'])
        .find_map(|(power, unit)| Some((power, word.strip_suffix([unit, unit.to_ascii_uppercase()])?)))?;
    let count: u64 = digits.parse().ok().filter(|&count| count > 0)?;
    let is_meant = |&tile: &u64| [tile >> (10 * power), tile / 1000u64.pow(power)].contains(&count);
    (0..u64::BITS).map(|rank| 1 << rank).find(is_meant)
}
