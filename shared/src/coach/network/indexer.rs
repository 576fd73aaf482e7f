//! Which weights a board selects. It uses AVX2 where the processor has that.

#![allow(unsafe_code)]

use super::layout::{Layout, Ranks};

/// How many indices are computed together.
pub const LANES: usize = 8;
const MAX_GROUPS: usize = 8;
/// Stands for no cell. AVX2's byte shuffle gives 0 for it.
const NO_CELL: u8 = 0x80;

/// A buffer for the indices of any network.
pub type Indices = [[u32; LANES]; MAX_GROUPS];
pub const NO_INDICES: Indices = [[0; LANES]; MAX_GROUPS];

/// Eight placements of tuples.
struct Group {
    /// The first four cells of each, and then the next two.
    cells: [[[u8; 4]; LANES]; 2],
    /// Where the weights of its tuple begin.
    starts: [u32; LANES],
}

pub struct Indexer {
    groups: Vec<Group>,
    ranks: u8,
    strides: [u32; 7],
    /// True only if the processor has AVX2.
    uses_avx2: bool,
}

impl Indexer {
    pub fn new(layout: &Layout, tuples: &[&str]) -> Self {
        #[cfg(target_arch = "x86_64")]
        let uses_avx2 = is_x86_feature_detected!("avx2");
        #[cfg(not(target_arch = "x86_64"))]
        let uses_avx2 = false;
        Self { uses_avx2, ..Self::portable(layout, tuples) }
    }

    /// The placements of the tuples must be a multiple of eight.
    pub(super) fn portable(layout: &Layout, tuples: &[&str]) -> Self {
        let mut placements = Vec::new();
        let mut start = 0;
        for tuple in tuples {
            placements.extend(layout.placements(tuple).into_iter().map(|cells| (cells, start)));
            start += layout.weight_count(&[tuple]) as u32;
        }
        let group = |eight: &[(Vec<u8>, u32); LANES]| {
            let four = |first: usize| {
                eight
                    .each_ref()
                    .map(|(cells, _)| [0, 1, 2, 3].map(|n| cells.get(first + n).copied().unwrap_or(NO_CELL)))
            };
            Group { cells: [four(0), four(4)], starts: eight.each_ref().map(|&(_, start)| start) }
        };
        Self {
            groups: placements.as_chunks().0.iter().map(group).collect(),
            ranks: layout.ranks,
            strides: layout.strides(),
            uses_avx2: false,
        }
    }

    /// How many weights a board selects.
    pub fn count(&self) -> usize {
        self.groups.len() * LANES
    }

    #[inline]
    pub fn select<'a>(&self, ranks: &Ranks, buffer: &'a mut Indices) -> &'a [u32] {
        match self.uses_avx2 {
            // SAFETY: the processor has AVX2, which is all that the function needs.
            #[cfg(target_arch = "x86_64")]
            true => unsafe { self.select_with_avx2(ranks, buffer) },
            _ => self.select_portably(ranks, buffer),
        }
        &buffer.as_flattened()[..self.count()]
    }

    fn select_portably(&self, ranks: &Ranks, buffer: &mut Indices) {
        let ranks = ranks.map(|rank| u32::from(rank.min(self.ranks - 1)));
        for (group, indices) in self.groups.iter().zip(buffer) {
            for (lane, index) in indices.iter_mut().enumerate() {
                let cells = group.cells[0][lane].iter().chain(&group.cells[1][lane]);
                let terms = cells
                    .zip(self.strides)
                    .map(|(&cell, stride)| ranks.get(usize::from(cell)).map_or(0, |rank| rank * stride));
                *index = group.starts[lane] + terms.sum::<u32>();
            }
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    #[inline]
    fn select_with_avx2(&self, ranks: &Ranks, buffer: &mut Indices) {
        use std::arch::x86_64::*;

        use bytemuck::cast;

        let base = i32::from(self.ranks);
        let ranks = _mm256_broadcastsi128_si256(_mm_min_epu8(cast(*ranks), _mm_set1_epi8(base as i8 - 1)));
        let index_of_four = |cells: __m256i| {
            let digits = _mm256_shuffle_epi8(ranks, cells);
            let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16((base << 8 | 1) as i16));
            _mm256_madd_epi16(pairs, _mm256_set1_epi32((self.strides[2] as i32) << 16 | 1))
        };
        for (group, indices) in self.groups.iter().zip(buffer) {
            let low = index_of_four(cast(group.cells[0]));
            let high = index_of_four(cast(group.cells[1]));
            let high = _mm256_mullo_epi32(high, _mm256_set1_epi32(self.strides[4] as i32));
            *indices = cast(_mm256_add_epi32(_mm256_add_epi32(low, high), cast(group.starts)));
        }
    }
}
