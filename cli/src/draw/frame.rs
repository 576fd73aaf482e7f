//! A rectangle of cells. All drawing is clipped to it, and no text can put a control character into it.

use unicode_width::UnicodeWidthChar;

use super::text_layout::{self, Align};
use super::{Extent, Glyphs, Ink, Rect, Style};

const LOWER_HALF: char = '▄';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    /// `None` in the right half of a wide character.
    letter: Option<char>,
    /// Combining accents.
    marks: [Option<char>; 2],
    pub(crate) style: Style,
}

impl Cell {
    fn new(letter: char, style: Style) -> Self {
        Self { letter: Some(letter), marks: [None; 2], style }
    }

    pub(crate) fn is_space(&self) -> bool {
        self.letter == Some(' ') && self.marks[0].is_none()
    }

    /// ASCII, a line or a block, whose width nobody disputes.
    pub(crate) fn is_drawing(&self) -> bool {
        matches!(self.letter, Some(' '..='~' | '─'..='▟')) && self.marks[0].is_none()
    }

    pub(crate) fn is_right_half(&self) -> bool {
        self.letter.is_none()
    }

    pub(crate) fn write_to(&self, text: &mut String) {
        text.extend(self.letter.into_iter().chain(self.marks.into_iter().flatten()));
    }

    /// The colours of its upper and its lower half.
    fn halves(&self) -> [Option<Ink>; 2] {
        [self.style.bg, if self.letter == Some(LOWER_HALF) { self.style.fg } else { self.style.bg }]
    }
}

/// Where the terminal's cursor stands on a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cursor {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) is_visible: bool,
}

/// The lines of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Border {
    Round,
    Heavy,
    Double,
}

impl Border {
    /// Across, down, and the corners in reading order.
    fn letters(self, glyphs: Glyphs) -> [char; 6] {
        match (self, glyphs) {
            (Self::Round, Glyphs::Unicode | Glyphs::Console) => ['─', '│', '╭', '╮', '╰', '╯'],
            (Self::Heavy, Glyphs::Unicode | Glyphs::Console) => ['━', '┃', '┏', '┓', '┗', '┛'],
            (Self::Double, Glyphs::Unicode | Glyphs::Console) => ['═', '║', '╔', '╗', '╚', '╝'],
            (Self::Round, Glyphs::Ascii) => ['-', '|', '+', '+', '+', '+'],
            (Self::Heavy, Glyphs::Ascii) => ['=', '|', '#', '#', '#', '#'],
            (Self::Double, Glyphs::Ascii) => ['#'; 6],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    extent: Extent,
    cells: Vec<Cell>,
}

impl Frame {
    pub(crate) fn new(extent: Extent, style: Style) -> Self {
        let extent = Extent::new(extent.w.max(1), extent.h.max(1));
        Self { extent, cells: vec![Cell::new(' ', style); (extent.w * extent.h) as usize] }
    }

    pub(crate) fn area(&self) -> Rect {
        Rect::new(0, 0, self.extent.w, self.extent.h)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.extent.w as usize)
    }

    /// The text of each row.
    pub(crate) fn lines(&self) -> Vec<String> {
        let line = |row: &[Cell]| {
            let mut text = String::new();
            row.iter().for_each(|cell| cell.write_to(&mut text));
            text
        };
        self.rows().map(line).collect()
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        self.area().contains(x, y).then(|| (y * self.extent.w + x) as usize)
    }

    fn set(&mut self, x: i32, y: i32, cell: Cell) {
        let Some(index) = self.index(x, y) else { return };
        // Half of a wide character cannot stay.
        let orphan = match self.cells[index].is_right_half() {
            true => self.index(x - 1, y),
            false => self.index(x + 1, y).filter(|&next| self.cells[next].is_right_half()),
        };
        if let Some(orphan) = orphan {
            self.cells[orphan] = Cell::new(' ', self.cells[orphan].style);
        }
        self.cells[index] = cell;
    }

    pub(crate) fn fill(&mut self, area: Rect, style: Style) {
        for y in area.y.max(0)..area.bottom().min(self.extent.h) {
            for x in area.x.max(0)..area.right().min(self.extent.w) {
                self.set(x, y, Cell::new(' ', style));
            }
        }
    }

    /// Copies another frame onto this one, with its top left corner at `x` and `y`.
    pub(crate) fn paste(&mut self, x: i32, y: i32, other: &Self) {
        for ((column, row), &cell) in other.area().cells().zip(&other.cells) {
            self.set(x + column, y + row, cell);
        }
    }

    /// Fills a rectangle whose `y` and `h` count half rows, which makes its units about square.
    pub(crate) fn fill_pixels(&mut self, area: Rect, ink: Ink) {
        for y in area.y.max(0).div_euclid(2)..(area.bottom() + 1).div_euclid(2).min(self.extent.h) {
            let is_covered = [2 * y, 2 * y + 1].map(|half| (area.y..area.bottom()).contains(&half));
            if is_covered == [true; 2] {
                self.fill(Rect { y, h: 1, ..area }, Style::default().on(ink));
                continue;
            }
            for x in area.x.max(0)..area.right().min(self.extent.w) {
                let old = self.cells[(y * self.extent.w + x) as usize].halves();
                let [upper, lower] = [0, 1].map(|half| if is_covered[half] { Some(ink) } else { old[half] });
                let (letter, fg) = if upper == lower { (' ', None) } else { (LOWER_HALF, lower) };
                self.set(x, y, Cell::new(letter, Style { fg, bg: upper, ..Style::default() }));
            }
        }
    }

    /// Writes one character of a drawing. A style without a background keeps the one that is there.
    pub(crate) fn put(&mut self, x: i32, y: i32, letter: char, style: Style) {
        if let Some(index) = self.index(x, y) {
            self.set(x, y, Cell::new(letter, Style { bg: style.bg.or(self.cells[index].style.bg), ..style }));
        }
    }

    /// Writes text, and returns the column after it. A style without a background keeps the one that is there.
    pub(crate) fn text(&mut self, mut x: i32, y: i32, text: &str, style: Style) -> i32 {
        let mut base: Option<usize> = None;
        for letter in text.chars().filter(|&letter| !text_layout::is_left_out(letter)) {
            let (letter, width) = letter.width().map_or(('?', 1), |width| (letter, width as i32));
            if width == 0 {
                let free =
                    base.and_then(|base| self.cells[base].marks.iter_mut().find(|mark| mark.is_none()));
                free.into_iter().for_each(|mark| *mark = Some(letter).filter(|&letter| letter != '\0'));
                continue;
            }
            base = self.index(x, y).filter(|_| x + width <= self.extent.w);
            if let Some(index) = base {
                let style = Style { bg: style.bg.or(self.cells[index].style.bg), ..style };
                (1..width).for_each(|offset| self.set(x + offset, y, Cell::new(' ', style)));
                self.set(x, y, Cell::new(letter, style));
                (1..width).for_each(|offset| self.cells[index + offset as usize].letter = None);
            }
            x += width;
        }
        x
    }

    /// Writes text into the first line of an area, cut short if it does not fit.
    pub(crate) fn label(&mut self, area: Rect, text: &str, align: Align, style: Style) {
        if area.h > 0 {
            let text = text_layout::clip(text, area.w);
            self.text(area.x + align.offset(text_layout::width(&text), area.w), area.y, &text, style);
        }
    }

    /// Writes lines in the middle of an area.
    pub(crate) fn centre(&mut self, area: Rect, lines: &[impl AsRef<str>], style: Style) {
        let block = area.centred(Extent::new(area.w, lines.len() as i32));
        for (row, line) in (0..).zip(lines) {
            self.label(block.row(row), line.as_ref(), Align::Centre, style);
        }
    }

    pub(crate) fn border(&mut self, area: Rect, border: Border, glyphs: Glyphs, style: Style) {
        let [across, down, corners @ ..] = border.letters(glyphs).map(String::from);
        let line = across.repeat((area.w - 2).max(0) as usize);
        self.text(area.x, area.y, &format!("{}{line}{}", corners[0], corners[1]), style);
        self.text(area.x, area.bottom() - 1, &format!("{}{line}{}", corners[2], corners[3]), style);
        for y in area.y + 1..area.bottom() - 1 {
            self.text(area.x, y, &down, style);
            self.text(area.right() - 1, y, &down, style);
        }
    }

    /// Gives the spaces of an area a style's ink. They look as before.
    pub(crate) fn restyle_blanks(&mut self, area: Rect, style: Style) {
        for (x, y) in area.cells() {
            if let Some(cell) =
                self.index(x, y).map(|index| &mut self.cells[index]).filter(|cell| cell.is_space())
            {
                cell.style.fg = style.fg;
            }
        }
    }

    /// Blends the colours of an area toward the given one.
    pub(crate) fn fade(&mut self, area: Rect, toward: Ink, amount: f32) {
        // Neighbours mostly share a style, and blending is the costly part.
        let mut last = (Style::default(), Style::default());
        for (x, y) in area.cells() {
            let Some(style) = self.index(x, y).map(|index| &mut self.cells[index].style) else { continue };
            if *style != last.0 {
                let [fg, bg] = [style.fg, style.bg].map(|ink| ink.map(|ink| ink.faded(toward, amount)));
                last = (*style, Style { fg, bg, ..*style });
            }
            *style = last.1;
        }
    }

    /// Replaces the characters that the terminal cannot show. Without UTF-8 that goes for those in names too.
    pub(crate) fn restrict_to(&mut self, glyphs: Glyphs, is_utf8: bool) {
        for cell in self.cells.iter_mut().filter(|_| glyphs != Glyphs::Unicode) {
            cell.letter = cell.letter.map(|letter| glyphs.substitute(letter));
            if !is_utf8 {
                *cell = Cell::new(cell.letter.filter(char::is_ascii).unwrap_or('?'), cell.style);
            }
        }
    }
}
