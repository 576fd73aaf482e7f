//! What each network needs for its training, beyond its layout.

use twenty48_shared::Invalid;
use twenty48_shared::coach::internals::{LAYOUTS, Layout};

pub(super) struct Recipe {
    pub(super) name: &'static str,
    pub(super) layout: &'static Layout,
    /// Smaller tuples, each within one of the layout's. They carry what is learned over to boards that are seldom seen.
    pub(super) subtuples: &'static [&'static str],
    /// The sum of a board's weights before any learning.
    pub(super) initial_sum: f32,
}

pub(super) static RECIPES: [Recipe; LAYOUTS.len()] = [
    Recipe { name: "2x4", layout: &LAYOUTS[0], subtuples: &["xxx./xx..", "xxxx/x..."], initial_sum: 7.5 },
    Recipe { name: "3x3", layout: &LAYOUTS[1], subtuples: &[], initial_sum: 8.5 },
    Recipe { name: "3x4", layout: &LAYOUTS[2], subtuples: &["xxxx", "xx/xx"], initial_sum: 9.5 },
    Recipe { name: "4x4", layout: &LAYOUTS[3], subtuples: &[], initial_sum: 0.0 },
    Recipe {
        name: "4x4-endgame",
        layout: &LAYOUTS[4],
        subtuples: &["xxxx", "xx/xx", "..../xx../xx.."],
        initial_sum: 9.0,
    },
];

impl Recipe {
    pub(super) fn named(name: &str) -> Result<&'static Self, Invalid> {
        let unknown = || Invalid::unknown("network", name, &RECIPES.each_ref().map(|recipe| recipe.name));
        RECIPES.iter().find(|recipe| recipe.name == name).ok_or_else(unknown)
    }

    /// The layout's tuples, and then the subtuples.
    pub(super) fn tuples(&self) -> Vec<&'static str> {
        [self.layout.tuples, self.subtuples].concat()
    }

    pub(super) fn weight_count(&self) -> usize {
        self.layout.weight_count(&self.tuples())
    }
}
