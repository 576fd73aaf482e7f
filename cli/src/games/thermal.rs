//! The help of thermal 2048, which is played like 2048.

use super::classic;
use super::declaration::Declaration;

pub(super) const DECLARATION: Declaration = Declaration {
    title: "Thermal 2048",
    summary: ["Merges make heat, and hot tiles", "crack. Cool them on the edge."],
    rules: &[
        "2048 in a reactor. Each tile has a heat from 0 to 3, with as many marks, and a band of blue, amber, red \
             or white. Its shade shows its value.",
        "A merge makes heat, the more the larger the tile. It is a cool merge if either tile came from the edge: \
             that makes one heat less and a quarter more points.",
        "After each slide, a tile gains heat from a hotter neighbour and loses it to a cooler one, and the vents \
             take one from every tile on the edge.",
        "At heat 3 a tile is unstable: it merges with nothing, and cracks to half its value unless the next move \
             leaves it on the edge.",
    ],
    ..classic::DECLARATION
};
