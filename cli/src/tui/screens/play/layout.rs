//! Where the board and the side panel go.

use twenty48_shared::games::View;

use crate::draw::{Extent, Rect, Renderer, Theme, renderer};
use crate::screen::context::{Context, Presentation};

const PANEL: Extent = Extent::new(16, 18);
const WIDEST_PANEL: i32 = 26;
const GUTTER: i32 = 2;
/// A board that is this tall beside the panel keeps the panel, however large it could be without.
const COMFORTABLE: i32 = 17;
/// Without the panel: a line above the board and one below.
pub(super) const BARS: i32 = 2;

pub(super) enum Layout {
    Beside { board: Rect, panel: Rect },
    Alone { board: Rect },
}

/// Whether the terminal can show a game at all.
pub(crate) fn fits(view: &View, cx: &Context) -> bool {
    match cx.presentation {
        Presentation::FullScreen => {
            renderer(view).fit(Extent::new(cx.extent.w, cx.extent.h - BARS), &cx.theme()).is_some()
        }
        Presentation::Lines => renderer(view).tiles().is_some(),
    }
}

pub(super) fn lay_out(renderer: &dyn Renderer, theme: &Theme, mut screen: Rect) -> Option<Layout> {
    screen.take_bottom(1);
    let under_bar = Rect { y: screen.y + 1, h: screen.h - 1, ..screen };
    let alone = renderer.fit(under_bar.extent(), theme)?;
    let beside = renderer.fit(Extent::new(screen.w - PANEL.w - GUTTER, screen.h), theme);
    let is_large_enough =
        |board: &Extent| board.h >= COMFORTABLE || (3 * board.h >= 2 * alone.h && 3 * board.w >= 2 * alone.w);
    let Some(board) = beside.filter(|board| screen.h >= PANEL.h && is_large_enough(board)) else {
        return Some(Layout::Alone { board: under_bar.centred(alone) });
    };
    let width = (screen.w - board.w - GUTTER - 2).clamp(PANEL.w, WIDEST_PANEL);
    let gutter = ((screen.w - board.w - width) / 2).clamp(1, 2 * GUTTER);
    let both = screen.centred(Extent::new(board.w + gutter + width, board.h.max(PANEL.h + 2)));
    // Where there is room, the board itself is in the middle.
    let x = screen.centred(board).x.min(screen.right() - both.w - 2).max(both.x);
    let board = Rect { x, ..screen.centred(board) };
    Some(Layout::Beside {
        board,
        panel: Rect { x: board.right() + gutter, w: width, ..both }.inset(0, i32::from(both.h > PANEL.h + 2)),
    })
}
