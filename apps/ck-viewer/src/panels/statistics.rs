//! The counts at the foot of the sidebar.

use egui::{RichText, Ui};

use super::widgets::{count, heading, number, pair};
use crate::document::Statistics;

pub(super) fn height(statistics: &Statistics) -> f32 {
    46.0 + 22.0 * lines(statistics).len() as f32
}

pub(super) fn show(ui: &mut Ui, statistics: &Statistics) {
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.add_space(4.0);
    heading(ui, "Statistics", |_| {});
    for (name, value) in lines(statistics) {
        pair(ui, RichText::new(name).weak(), value);
    }
}

fn lines(statistics: &Statistics) -> Vec<(&'static str, String)> {
    let Statistics { nodes, shapes, vertices, triangles, lines, points, size, .. } = *statistics;
    let always =
        [("Nodes", nodes), ("Shapes", shapes), ("Vertices", vertices), ("Triangles", triangles)];
    let if_any = [("Lines", lines), ("Points", points)].into_iter().filter(|&(_, it)| it > 0);
    let counts = always.into_iter().chain(if_any).map(|(name, it)| (name, count(it)));
    counts.chain(size.map(|size| ("Size", size.map(number).join(" × ")))).collect()
}
