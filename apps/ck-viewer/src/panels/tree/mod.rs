//! The tree of nodes. Its rows are listed only when they change, and laid out only when in sight,
//! so a frame costs the same however many nodes there are.

mod rows;

use std::collections::HashSet;

use ck_scene::{NodeId, NodeKind, Scene};
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, FontId, Margin, Rect, Role, ScrollArea, Sense, TextEdit, Ui, Vec2, WidgetInfo, vec2,
};
use rows::Row;

use super::icons::Icon;
use super::theme;
use super::widgets::heading;
use crate::content::one_line;
use crate::document::{Change, Document};

const ROW_HEIGHT: f32 = 24.0;
const INDENT: f32 = 13.0;

#[derive(Debug, Default)]
pub(super) struct Tree {
    unfolded: HashSet<NodeId>,
    filter: String,
    rows: Vec<Row>,
    /// The document that was unfolded.
    document: Option<u64>,
    /// The structure that the rows were listed for, unless they are out of date.
    structure: Option<u64>,
    /// The selection that has been brought into sight.
    revealed: Option<NodeId>,
    /// The scroll offset in the last frame.
    offset: f32,
}

impl Tree {
    pub(super) fn show(&mut self, ui: &mut Ui, document: &mut Document) {
        if self.document != Some(document.identity()) {
            let unfolded = rows::first_unfolded(document.scene());
            *self = Self { unfolded, document: Some(document.identity()), ..Self::default() };
        }
        heading(ui, "Nodes", |ui| {
            let field = TextEdit::singleline(&mut self.filter).hint_text("Find");
            if ui.add(field.desired_width(140.0).margin(Margin::symmetric(8, 4))).changed() {
                (self.structure, self.revealed, self.offset) = (None, None, 0.0);
            }
        });
        let revealed = self.list(document);
        if let Some(top) = revealed.map(|index| index as f32 * ROW_HEIGHT) {
            let room = ui.available_height();
            if top < self.offset || top + ROW_HEIGHT > self.offset + room {
                self.offset = (top - (room - ROW_HEIGHT) / 2.0).max(0.0);
            }
        }
        if self.rows.is_empty() && !self.filter.is_empty() {
            ui.weak("No node has that in its name.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let area =
            ScrollArea::vertical().id_salt("nodes").auto_shrink(false).min_scrolled_height(0.0);
        let area = area.vertical_scroll_offset(self.offset);
        let scrolled = area.show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, range| {
            // In a deep tree, the rows in sight move left together.
            let least = self.rows[range.clone()].iter().map(|row| row.depth).min().unwrap_or(0);
            for index in range {
                let Row { id, depth } = self.rows[index];
                self.row(ui, document, id, depth - least.saturating_sub(4));
            }
        });
        self.offset = scrolled.state.clamped_offset().y;
    }

    /// Brings the rows up to date. Returns the row of a selection that is new.
    fn list(&mut self, document: &Document) -> Option<usize> {
        let (scene, selection) = (document.scene(), document.selection());
        let fresh = selection.filter(|_| selection != self.revealed);
        self.revealed = selection;
        for above in fresh.into_iter().flat_map(|id| scene.ancestors(id)) {
            if self.unfolded.insert(above) {
                self.structure = None;
            }
        }
        if self.structure.replace(document.structure()) != Some(document.structure()) {
            self.rows = match self.filter.trim() {
                "" => rows::unfolded(scene, &self.unfolded),
                text => rows::matching(scene, text),
            };
        }
        fresh.and_then(|id| self.rows.iter().position(|row| row.id == id))
    }

    fn row(&mut self, ui: &mut Ui, document: &mut Document, id: NodeId, depth: usize) {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        let scene = document.scene();
        let Some(node) = scene.get(id) else { return self.invalidate(ui) };
        let (name, is_hidden, is_selected) =
            (name(scene, id), node.hidden, self.revealed == Some(id));
        let left = rect.left() + (depth as f32 * INDENT).min(rect.width() - 130.0);
        let square = |x| Rect::from_center_size([x, rect.center().y].into(), Vec2::splat(22.0));
        let part = |rect, role, verb: &str| {
            let response = ui.interact(rect, ui.scope_id().with((id, verb)), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(role, true, format!("{verb} {name}")));
            response
        };
        let whole = part(rect, Role::TreeItem, "Select");
        let has_children = self.filter.trim().is_empty() && scene.children(id).next().is_some();
        let fold = has_children.then(|| part(square(left + 10.0), Role::Button, "Fold"));
        let eye = part(
            square(rect.right() - 22.0),
            Role::Button,
            if is_hidden { "Show" } else { "Hide" },
        );

        let (painter, is_hovered) = (ui.painter(), whole.contains_pointer());
        if is_selected || is_hovered {
            let fill = if is_selected { theme::SELECTED } else { theme::CARD };
            painter.rect_filled(rect, theme::ROUNDING, fill);
        }
        if let Some(fold) = &fold {
            let icon = if self.unfolded.contains(&id) { Icon::Down } else { Icon::Right };
            icon.paint(painter, fold.rect.center(), theme::WEAK);
        }
        // The walk up is cut short, so that a very deep tree costs no more than a shallow one.
        let is_unseen = is_hidden || scene.ancestors(id).take(64).any(|above| scene[above].hidden);
        let [mark, text] = if is_unseen { [theme::FAINT; 2] } else { [theme::WEAK, theme::TEXT] };
        Icon::of(node.kind()).paint(painter, square(left + 28.0).center(), mark);
        let start = square(left + 41.0).center();
        let end = if is_hidden || is_hovered { eye.rect.left() } else { rect.right() - 4.0 };
        let mut line = LayoutJob::simple_singleline(name.clone(), FontId::proportional(14.0), text);
        line.wrap = TextWrapping::truncate_at_width(end - start.x);
        let line = painter.layout_job(line);
        painter.galley(Align2::LEFT_CENTER.anchor_size(start, line.size()).min, line, text);
        if is_hidden || is_hovered {
            let icon = if is_hidden { Icon::Hidden } else { Icon::Shown };
            icon.paint(
                painter,
                eye.rect.center(),
                if eye.hovered() { theme::BRIGHT } else { theme::WEAK },
            );
        }

        if let Some(path) = eye.clicked().then(|| scene.path(id)).flatten() {
            document.edit(Change::Hidden(path, !is_hidden));
        } else if fold.is_some_and(|fold| fold.clicked() || whole.double_clicked()) {
            if !self.unfolded.remove(&id) {
                self.unfolded.insert(id);
            }
            self.invalidate(ui);
        } else if whole.clicked() {
            document.select(Some(id));
        }
    }

    fn invalidate(&mut self, ui: &Ui) {
        self.structure = None;
        ui.ctx().request_repaint();
    }
}

/// A node's name, or what it is if it has none.
pub(super) fn name(scene: &Scene, id: NodeId) -> String {
    match scene[id].kind() {
        _ if !scene[id].name.is_empty() => return one_line(&scene[id].name),
        _ if id == scene.root() => "The whole scene",
        NodeKind::Transform(_) => "(transform)",
        NodeKind::Shape(_) => "(shape)",
        NodeKind::Camera(_) => "(camera)",
        NodeKind::Light(_) => "(light)",
    }
    .into()
}
