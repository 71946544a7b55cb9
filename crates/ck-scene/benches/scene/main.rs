//! Times scenes at sizes ten times apart, and awkward scenes beside plain ones. The rate of items
//! should not fall from a size to the next.

mod cliffs;
mod graph;
mod lighting;
mod posing;
mod scaling;
mod sheet;
mod stage;
mod translucency;

use std::time::Duration;

fn main() {
    divan::Divan::default().max_time(Duration::from_millis(250)).config_with_args().main();
}
