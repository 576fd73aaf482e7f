//! Which weights a board selects. It uses AVX2 where the processor has that. Most of a search's time goes into loading
//! the weights, which neither AVX2's gather nor prefetching makes faster.

#![allow(unsafe_code)]

use super::layout::{Layout, Ranks, Tuple};

/// How many indices are computed together.
pub const LANES: usize = 8;
const MAX_GROUPS: usize = 12;
/// Stands for no cell. AVX2's byte shuffle gives 0 for it.
const NO_CELL: u8 = 0x80;

/// A buffer for the indices of any network.
pub type Indices = [[u32; LANES]; MAX_GROUPS];
pub const NO_INDICES: Indices = [[0; LANES]; MAX_GROUPS];

/// Eight placements: those of one tuple on a square board, and four each of two tuples on another.
///
/// An index is a number with a digit for each cell, whose base is the number of ranks in the tuple's window. Each field
/// is laid out as the AVX2 code needs it.
#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only the AVX2 code reads the values"))]
struct Group {
    lowest_rank: [[u8; 4]; LANES],
    highest_digit: [[u8; 4]; LANES],
    /// The first four cells, and then the next two.
    cells: [[[u8; 4]; LANES]; 2],
    /// What each digit of a pair is worth, what each of the first two pairs is worth, and what the third is.
    digit_values: [[u8; 4]; LANES],
    pair_values: [[[u16; 2]; LANES]; 2],
    /// Where the weights of the tuple begin.
    starts: [u32; LANES],
}

struct Placement<'a> {
    tuple: &'a Tuple,
    cells: Vec<u8>,
    start: u32,
}

impl Group {
    fn new(placements: &[Placement; LANES]) -> Self {
        let all = placements.each_ref();
        let four_cells =
            |first: usize| all.map(|one| [0, 1, 2, 3].map(|n| *one.cells.get(first + n).unwrap_or(&NO_CELL)));
        let bases = all.map(|one| one.tuple.rank_count());
        Self {
            lowest_rank: all.map(|one| [one.tuple.lowest; 4]),
            highest_digit: bases.map(|base| [base as u8 - 1; 4]),
            cells: [four_cells(0), four_cells(4)],
            digit_values: bases.map(|base| [1, base as u8, 1, base as u8]),
            // A fourth power that does not fit is that of a tuple without a third pair.
            pair_values: [
                bases.map(|base| [1, base.pow(2) as u16]),
                bases.map(|base| [base.pow(4) as u16, 0]),
            ],
            starts: all.map(|one| one.start),
        }
    }
}

pub struct Indexer {
    groups: Vec<Group>,
    /// True only if the processor has AVX2.
    uses_avx2: bool,
}

impl Indexer {
    pub fn new(layout: &Layout) -> Self {
        #[cfg(target_arch = "x86_64")]
        let uses_avx2 = is_x86_feature_detected!("avx2");
        #[cfg(not(target_arch = "x86_64"))]
        let uses_avx2 = false;
        Self { uses_avx2, ..Self::portable(layout) }
    }

    /// The placements of the tuples must be a multiple of eight.
    pub(super) fn portable(layout: &Layout) -> Self {
        let mut placements = Vec::new();
        let mut start = 0;
        for tuple in layout.tuples {
            placements.extend(layout.placements(tuple).into_iter().map(|cells| Placement {
                tuple,
                cells,
                start,
            }));
            start += tuple.weight_count();
        }
        Self { groups: placements.as_chunks().0.iter().map(Group::new).collect(), uses_avx2: false }
    }

    pub fn group_count(&self) -> usize {
        self.groups.len()
    }

    /// Fills the first [`Indexer::group_count`] rows of `buffer`.
    #[inline]
    pub fn select(&self, ranks: &Ranks, buffer: &mut Indices) {
        match self.uses_avx2 {
            // SAFETY: the processor has AVX2, which is all that the function needs.
            #[cfg(target_arch = "x86_64")]
            true => unsafe { self.select_with_avx2(ranks, buffer) },
            _ => self.select_portably(ranks, buffer),
        }
    }

    fn select_portably(&self, ranks: &Ranks, buffer: &mut Indices) {
        for (group, indices) in self.groups.iter().zip(buffer) {
            for (lane, index) in indices.iter_mut().enumerate() {
                let highest = group.highest_digit[lane][0];
                let digit = |&cell: &u8| {
                    let rank = ranks.get(usize::from(cell)).copied().unwrap_or(0);
                    u32::from(rank.saturating_sub(group.lowest_rank[lane][0]).min(highest))
                };
                let digits = group.cells[0][lane].iter().chain(&group.cells[1][lane][..2]).map(digit);
                *index = group.starts[lane]
                    + digits.rfold(0, |number, digit| number * (u32::from(highest) + 1) + digit);
            }
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    #[inline]
    fn select_with_avx2(&self, ranks: &Ranks, buffer: &mut Indices) {
        use std::arch::x86_64::*;

        use bytemuck::cast;

        let ranks = _mm256_broadcastsi128_si256(cast(*ranks));
        for (group, indices) in self.groups.iter().zip(buffer) {
            // Each half of the vector has the whole board, and four placements of one tuple.
            let digits =
                _mm256_min_epu8(_mm256_subs_epu8(ranks, cast(group.lowest_rank)), cast(group.highest_digit));
            let part = |half: usize| {
                let selected = _mm256_shuffle_epi8(digits, cast(group.cells[half]));
                let pairs = _mm256_maddubs_epi16(selected, cast(group.digit_values));
                _mm256_madd_epi16(pairs, cast(group.pair_values[half]))
            };
            *indices = cast(_mm256_add_epi32(_mm256_add_epi32(part(0), part(1)), cast(group.starts)));
        }
    }
}

/// Asks the processor to fetch these items, so that it waits for all of them at once, and not for one after the other.
#[inline]
pub fn prefetch<T>(items: &[T], indices: &[[u32; LANES]]) {
    #[cfg(target_arch = "x86_64")]
    for &index in indices.as_flattened() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

        // SAFETY: every x86-64 processor has this instruction, and it is harmless at any address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index as usize).cast()) }
    }
    let _ = (items, indices);
}
