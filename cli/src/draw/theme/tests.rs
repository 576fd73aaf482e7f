//! What the themes promise: contrast, and colours that are told apart.

use super::*;
use crate::draw::color::{linear, nearest_index};

const COLORED: [ThemeName; 3] = [ThemeName::Ember, ThemeName::Paper, ThemeName::Colorblind];
const SHADED: [Palette; 2] = [Palette::Indexed, Palette::Direct];

fn themes(palettes: &[Palette]) -> impl Iterator<Item = (ThemeName, Theme)> {
    let in_each =
        |name| palettes.iter().map(move |&palette| (name, Theme::new(name, palette, Glyphs::Unicode)));
    COLORED.into_iter().flat_map(in_each)
}

fn values() -> impl Iterator<Item = u64> {
    (1..=46).map(|rank| 1 << rank)
}

/// Lightness, green to red, and blue to yellow. The matrices are Björn Ottosson's.
fn oklab(ink: Ink, palette: Palette) -> [f32; 3] {
    let times = |matrix: [[f32; 3]; 3], vector: [f32; 3]| {
        matrix.map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum::<f32>())
    };
    let to_cones = [
        [0.412_221, 0.536_333, 0.051_446],
        [0.211_903, 0.680_700, 0.107_397],
        [0.088_302, 0.281_719, 0.629_979],
    ];
    let to_lab = [
        [0.210_454, 0.793_618, -0.004_072],
        [1.977_998, -2.428_592, 0.450_594],
        [0.025_904, 0.782_772, -0.808_676],
    ];
    times(to_lab, times(to_cones, linear(ink.shown(palette))).map(f32::cbrt))
}

fn distance(first: Ink, second: Ink, palette: Palette) -> f32 {
    let [first, second] = [first, second].map(|ink| oklab(ink, palette));
    first.iter().zip(second).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt()
}

/// In degrees: crimson is near 10, orange 50, gold 90, and lemon and olive 105.
fn chroma_and_hue(ink: Ink, palette: Palette) -> (f32, f32) {
    let [_, a, b] = oklab(ink, palette);
    (a.hypot(b), b.atan2(a).to_degrees().rem_euclid(360.0))
}

#[test]
fn text_has_a_contrast_of_four_and_a_half_and_digits_of_three() {
    for (name, theme) in themes(&SHADED) {
        let Inks { page, panel, text, quiet, accent, sides, gold, .. } = theme.inks;
        let on_fills = [accent, gold].into_iter().chain(sides).map(|bg| (theme.on(bg).fg.unwrap(), bg));
        let on_page = [text, quiet, accent].into_iter().flat_map(|fg| [(fg, page), (fg, panel)]);
        for (fg, bg) in on_fills.chain(on_page).chain(sides.map(|fg| (fg, page))) {
            assert!(fg.contrast(bg, theme.palette) >= 4.5, "{name} {:?}: {fg:?} on {bg:?}", theme.palette);
        }
        for tile in values().map(|value| theme.tile(value)) {
            assert!(theme.on_tile(tile).fg.unwrap().contrast(tile, theme.palette) >= 2.95, "{name} {tile:?}");
        }
    }
}

#[test]
fn any_two_values_and_an_empty_cell_are_apart_in_oklab() {
    for (name, theme) in themes(&SHADED) {
        // The web game's own golds are closer still.
        let least = if name == ThemeName::Paper { 0.025 } else { 0.05 };
        for value in values().take(17) {
            let smaller = values().take_while(|&other| other < value).map(|other| theme.tile(other));
            for other in smaller.chain([theme.inks.empty, theme.inks.board]) {
                let apart = distance(theme.tile(value), other, theme.palette);
                assert!(apart >= least, "{name} {:?}: {value} is {apart} from {other:?}", theme.palette);
            }
        }
    }
}

#[test]
fn tmux_turns_the_exact_colours_of_tiles_into_their_own_among_256() {
    for (name, theme) in themes(&[Palette::Indexed]) {
        for tile in theme.inks.tiles {
            let converted = Ink::indexed(nearest_index(tile.shown(Palette::Direct)));
            assert_eq!(converted.shown(Palette::Indexed), tile.shown(Palette::Indexed), "{name} {tile:?}");
        }
    }
}

#[test]
fn ember_is_grey_then_red_with_2048_the_brightest_then_purple() {
    for palette in SHADED {
        let theme = Theme::new(ThemeName::Ember, palette, Glyphs::Unicode);
        for value in values() {
            let ink = theme.tile(value);
            let crown = theme.tile(2048);
            let (chroma, hue) = chroma_and_hue(ink, palette);
            let holds = match value {
                ..=4 => chroma < 0.02,
                8..2048 => (hue + 5.0) % 360.0 < 60.0 && oklab(ink, palette)[0] < oklab(crown, palette)[0],
                2048 => (10.0..50.0).contains(&hue),
                _ => hue > 270.0,
            };
            assert!(holds, "{palette:?}: {value} has the hue {hue}");
            assert_eq!(theme.on_tile(ink).fg, Some(if value <= 4 { BLACK } else { WHITE }), "{value}");
        }
    }
}

#[test]
fn no_red_of_ember_is_darker_than_the_one_before_and_128_to_512_differ_at_a_glance() {
    for palette in SHADED {
        let theme = Theme::new(ThemeName::Ember, palette, Glyphs::Unicode);
        let lights: Vec<_> = (3..=11).map(|rank| theme.tile(1 << rank).contrast(BLACK, palette)).collect();
        assert!(lights.is_sorted(), "{palette:?}: {lights:?}");
        for (one, other) in [(128, 256), (256, 512), (128, 512)] {
            assert!(
                distance(theme.tile(one), theme.tile(other), palette) >= 0.1,
                "{palette:?}: {one} and {other}"
            );
        }
    }
}

#[test]
fn paper_is_gold_from_128_to_2048_and_with_eight_colours_no_two_neighbours_are_alike() {
    for (palette, rank) in SHADED.into_iter().flat_map(|palette| (7..=11).map(move |rank| (palette, rank))) {
        let (chroma, hue) =
            chroma_and_hue(Theme::new(ThemeName::Paper, palette, Glyphs::Unicode).tile(1 << rank), palette);
        assert!(chroma > 0.08 && (70.0..100.0).contains(&hue), "{palette:?}: {rank} has {chroma} and {hue}");
    }
    let basics = PAPER.tiles.map(|ink| ink.basic().unwrap() % 8);
    assert!(basics.windows(3).all(|three| three[0] != three[1] && three[0] != three[2]), "{basics:?}");
    // Yellow cannot be read on a white terminal.
    assert!([EMBER, PAPER, COLORBLIND].iter().all(|inks| inks.accent.basic() != Some(3)));
}

#[test]
fn colorblind_tells_values_apart_by_lightness_alone() {
    for palette in SHADED {
        let theme = Theme::new(ThemeName::Colorblind, palette, Glyphs::Unicode);
        for value in values() {
            let step = theme.tile(value).contrast(theme.tile(value * 2), palette);
            assert!(step >= 1.25, "{palette:?}: {value} to the next is only {step}");
        }
    }
}

#[test]
fn with_few_colours_digits_differ_from_their_tile_and_frames_from_the_next() {
    for (name, theme) in themes(&[Palette::Eight, Palette::Sixteen]) {
        for value in values() {
            let style = theme.palette.terminal_style(theme.on_tile(theme.tile(value)));
            assert_ne!(style.fg, style.bg, "{name} {value}");
            assert_ne!(Theme::tile_border(value), Theme::tile_border(value * 2));
        }
    }
}
