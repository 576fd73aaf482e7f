//! Sizes and places, in cells. They are signed, so that a layout that does not fit is clipped and cannot overflow.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extent {
    pub(crate) w: i32,
    pub(crate) h: i32,
}

impl Extent {
    pub(crate) const fn new(w: i32, h: i32) -> Self {
        Self { w, h }
    }

    pub(crate) fn fits(self, room: Self) -> bool {
        self.w <= room.w && self.h <= room.h
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) w: i32,
    pub(crate) h: i32,
}

impl Rect {
    pub(crate) const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    pub(crate) fn extent(self) -> Extent {
        Extent::new(self.w, self.h)
    }

    pub(crate) fn right(self) -> i32 {
        self.x + self.w
    }

    pub(crate) fn bottom(self) -> i32 {
        self.y + self.h
    }

    pub(crate) fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = (i32, i32)> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| (x, y)))
    }

    /// Smaller on every side; larger for negative margins.
    pub(crate) fn inset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)
    }

    /// In the middle of this one, and no larger.
    pub(crate) fn centred(self, extent: Extent) -> Self {
        let (w, h) = (extent.w.min(self.w), extent.h.min(self.h));
        Self::new(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)
    }

    /// One line of it, from the top. Past the last line it has no width.
    pub(crate) fn row(self, index: i32) -> Self {
        Self::new(self.x, self.y + index, if (0..self.h).contains(&index) { self.w } else { 0 }, 1)
    }

    /// Cuts lines off the top, and returns them.
    pub(crate) fn take_top(&mut self, lines: i32) -> Self {
        let taken = Self { h: lines.min(self.h).max(0), ..*self };
        self.y += taken.h;
        self.h -= taken.h;
        taken
    }

    /// Cuts lines off the bottom, and returns them.
    pub(crate) fn take_bottom(&mut self, lines: i32) -> Self {
        let h = lines.min(self.h).max(0);
        self.h -= h;
        Self { y: self.bottom(), h, ..*self }
    }

    /// Cuts columns off the left, and returns them.
    pub(crate) fn take_left(&mut self, columns: i32) -> Self {
        let taken = Self { w: columns.min(self.w).max(0), ..*self };
        self.x += taken.w;
        self.w -= taken.w;
        taken
    }
}
