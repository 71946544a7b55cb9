//! Blending layers that did not arrive from far to near (Carpenter, *The A-buffer*, 1984).
//!
//! A counting sort gathers each sample's layers, and each sample's are then sorted by depth. No
//! layer is dropped or merged.

use super::blend::over;
use super::{Fragments, Shaded, fragment_pixel, fragment_samples};
use crate::lanes::set_bits;
use crate::tile::{Film, TILE_SAMPLES, transposed};

#[derive(Default)]
pub(crate) struct Layers {
    /// The colour of each fragment.
    colors: Vec<[f32; 4]>,
    /// For each sample, where its next layer goes in `layers`.
    next: Vec<usize>,
    /// Depths over fragment numbers, so that equal depths keep the order of drawing.
    layers: Vec<u64>,
}

impl Layers {
    pub(crate) fn clear(&mut self) {
        self.colors.clear();
    }

    /// Keeps the colours of the next fragments.
    pub(crate) fn add(&mut self, shaded: &Shaded) {
        self.colors.extend((0..shaded.len).map(|index| shaded.colors.get(index)));
    }

    /// Blends all of `fragments`, whose colours have been added.
    pub(crate) fn blend<const N: usize>(&mut self, fragments: &Fragments, film: &mut Film) {
        let list = fragments.list.values();
        let samples = |fragment: i32| {
            set_bits(fragment_samples(fragment) as u16).map(move |sample| {
                (sample, transposed(fragment_pixel(fragment)) as usize * N + sample)
            })
        };
        self.next.clear();
        self.next.resize(TILE_SAMPLES, 0);
        for &fragment in list {
            samples(fragment).for_each(|(_, place)| self.next[place] += 1);
        }
        let mut total = 0;
        for next in &mut self.next {
            total += std::mem::replace(next, total);
        }
        self.layers.resize(total, 0);
        for (slot, surface) in fragments.surfaces.iter().enumerate() {
            for number in fragments.range(slot..slot + 1) {
                for (sample, place) in samples(list[number]) {
                    let depth = surface.depth::<N>(fragment_pixel(list[number]), sample);
                    self.layers[self.next[place]] = (depth as u64) << 32 | number as u64;
                    self.next[place] += 1;
                }
            }
        }
        let mut start = 0;
        for (color, &end) in film.samples().iter_mut().zip(&self.next) {
            let layers = &mut self.layers[std::mem::replace(&mut start, end)..end];
            layers.sort_unstable();
            *color = layers
                .iter()
                .fold(*color, |back, &layer| over(self.colors[layer as u32 as usize], back));
        }
    }
}
