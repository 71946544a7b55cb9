//! Marking a selected transform that holds no shape to tint, such as a joint of a skin.

use egui::{Color32, Painter, Stroke};

use crate::document::Document;
use crate::input::Port;

/// Like the tint of a selected shape.
const COLOR: Color32 = Color32::from_rgb(255, 170, 50);

/// A hand with all its fingers has fewer. It bounds the work in each frame.
const MOST_NODES: usize = 256;

/// Draws a dot at the selection, and a line to each transform below it from its parent.
pub(super) fn show(painter: &Painter, document: &Document, port: Port) {
    let (scene, view) = (document.scene(), document.view());
    let Some(top) = document.selection() else { return };
    let Some((eye, world)) = view.eye(scene).ok().zip(scene.world_transform(top)) else { return };
    let mut nodes = vec![(top, world, 0)];
    for parent in 0..MOST_NODES {
        let Some(&(id, world, _)) = nodes.get(parent) else { break };
        if scene[id].shape().is_some() {
            return;
        }
        let below = scene.children(id).take(MOST_NODES - nodes.len());
        nodes.extend(below.map(|it| (it, world * scene[it].local().unwrap_or_default(), parent)));
    }
    let place = |at: usize| Some(port.to_window(eye.to_screen(nodes[at].1.origin(), view.size)?));
    for (at, &(.., parent)) in nodes.iter().enumerate().skip(1) {
        if let Some(ends) = place(parent).zip(place(at)) {
            painter.line_segment(ends.into(), Stroke::new(2.0, COLOR));
        }
    }
    if let Some(center) = place(0) {
        painter.circle(center, 5.0, COLOR, Stroke::new(1.5, Color32::BLACK));
    }
}
