//! Where each tile is at a moment of a move: first they slide, then merged ones pop and the new one grows.

use twenty48_shared::games::{Cell, Event, Matrix};

use super::Grid;
use crate::draw::{Rect, Scene};

/// The part of a beat that the slide takes.
const SLIDE: f32 = 0.55;

/// A tile at one moment.
pub(in crate::draw) struct Sprite {
    /// In pixels.
    pub(in crate::draw) rect: Rect,
    pub(in crate::draw) value: u64,
    /// Where it stood before the move, unless it is new.
    pub(in crate::draw) from: Option<Cell>,
    /// Where it ends up.
    pub(in crate::draw) to: Cell,
    /// From 0 to 1, while it pops.
    pub(in crate::draw) flash: f32,
    /// Whether it is the tile that has just won the game.
    pub(in crate::draw) has_won: bool,
}

impl Sprite {
    pub(super) fn at_rest(rect: Rect, value: u64, cell: Cell) -> Self {
        Self { rect, value, from: Some(cell), to: cell, flash: 0.0, has_won: false }
    }
}

/// In the order of drawing.
pub(super) fn sprites(board: &Matrix, grid: &Grid, scene: &Scene) -> Vec<Sprite> {
    let mut resting: Vec<Sprite> = (board.size().cells().filter(|&cell| board.get(cell) > 0))
        .map(|to| Sprite {
            has_won: scene.winning_tile == Some(to),
            ..Sprite::at_rest(grid.place(to), board.get(to), to)
        })
        .collect();
    // Without half blocks, tiles move by whole rows.
    let step = if scene.theme.has_half_blocks() { 1 } else { 2 };
    let mut moving = Vec::new();
    let slid = scene.beats / SLIDE;
    let popped = (scene.beats - SLIDE) / (1.0 - SLIDE);
    for &event in scene.events {
        match event {
            Event::Slide { from, to, value } if slid < 1.0 => {
                resting.retain(|sprite| sprite.to != to);
                let start = grid.place(from);
                let end = grid.place(to);
                let eased = 1.0 - (1.0 - slid).powi(2);
                let part =
                    |distance: i32, step: i32| (distance as f32 * eased / step as f32).round() as i32 * step;
                let rect = Rect {
                    x: start.x + part(end.x - start.x, 1),
                    y: start.y + part(end.y - start.y, step),
                    ..start
                };
                moving.push(Sprite { from: Some(from), ..Sprite::at_rest(rect, value, to) });
            }
            Event::Spawn { at, .. } if slid < 1.0 => resting.retain(|sprite| sprite.to != at),
            Event::Slide { from, to, .. } => change(&mut resting, to, |sprite| sprite.from = Some(from)),
            Event::Crack { at, was, .. } if slid < 1.0 => {
                change(&mut resting, at, |sprite| sprite.value = was)
            }
            Event::Merge { at, .. } | Event::Crack { at, .. } if (0.0..1.0).contains(&popped) => {
                let swell = i32::from(popped < 0.7 && step == 1 && grid.rim.w > 0);
                change(&mut resting, at, |sprite| {
                    sprite.rect = sprite.rect.inset(-swell, -swell);
                    sprite.flash = 1.0 - popped;
                });
            }
            Event::Spawn { at, .. } => change(&mut resting, at, |sprite| {
                let shrink = |length: i32| (length as f32 * 0.4 * (1.0 - popped).max(0.0)) as i32;
                let (dx, dy) = (shrink(sprite.rect.w), shrink(sprite.rect.h) / step * step);
                sprite.rect = sprite.rect.inset(dx, dy);
                sprite.from = None;
            }),
            _ => {}
        }
    }
    resting.extend(moving);
    resting
}

fn change(sprites: &mut [Sprite], at: Cell, edit: impl FnMut(&mut Sprite)) {
    sprites.iter_mut().filter(|sprite| sprite.to == at).for_each(edit);
}
