//! Icons, drawn as strokes so that they are sharp at any scale.

use ck_scene::NodeKind;
use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Icon {
    Left,
    Right,
    Down,
    Close,
    Tick,
    Play,
    Pause,
    Shown,
    Hidden,
    Transform,
    Shape,
    Camera,
    Light,
}

impl Icon {
    pub(super) fn of(kind: &NodeKind) -> Self {
        match kind {
            NodeKind::Transform(_) => Self::Transform,
            NodeKind::Shape(_) => Self::Shape,
            NodeKind::Camera(_) => Self::Camera,
            NodeKind::Light(_) => Self::Light,
        }
    }

    /// In a square of about 14 points.
    pub(super) fn paint(self, painter: &Painter, center: Pos2, color: Color32) {
        let stroke = Stroke::new(1.2, color);
        let place =
            |points: &[[f32; 2]]| points.iter().map(|&[x, y]| center + vec2(x, y)).collect();
        let line = |points: &[[f32; 2]]| _ = painter.add(Shape::line(place(points), stroke));
        let outline =
            |points: &[[f32; 2]]| _ = painter.add(Shape::closed_line(place(points), stroke));
        let solid = |points: &[[f32; 2]]| {
            painter.add(Shape::convex_polygon(place(points), color, Stroke::NONE));
        };
        match self {
            Self::Left => line(&[[2.0, -4.0], [-2.0, 0.0], [2.0, 4.0]]),
            Self::Right => line(&[[-2.0, -4.0], [2.0, 0.0], [-2.0, 4.0]]),
            Self::Down => line(&[[-4.0, -2.0], [0.0, 2.0], [4.0, -2.0]]),
            Self::Close => [-4.0, 4.0].into_iter().for_each(|y| line(&[[-4.0, y], [4.0, -y]])),
            Self::Tick => line(&[[-4.0, 0.0], [-1.0, 3.0], [4.5, -3.5]]),
            Self::Play => solid(&[[-4.0, -5.5], [5.5, 0.0], [-4.0, 5.5]]),
            Self::Pause => [-4.5, 1.5].into_iter().for_each(|x| {
                solid(&[[x, -5.0], [x + 3.0, -5.0], [x + 3.0, 5.0], [x, 5.0]]);
            }),
            Self::Shown | Self::Hidden => {
                for y in [-1.0, 1.0] {
                    let lid = [-6.0, -4.0, -2.0, 0.0, 2.0, 4.0, 6.0];
                    line(&lid.map(|x| [x, y * (4.0 - x * x / 9.0)]));
                }
                if self == Self::Shown {
                    painter.circle_filled(center, 1.8, color);
                } else {
                    line(&[[-5.0, 5.0], [5.0, -5.0]]);
                }
            }
            Self::Transform => [[0.0, -6.0], [5.5, 4.0], [-5.5, 4.0]]
                .into_iter()
                .for_each(|tip| line(&[[0.0, 1.0], tip])),
            Self::Shape => {
                outline(&[
                    [0.0, -6.0],
                    [5.0, -3.0],
                    [5.0, 3.0],
                    [0.0, 6.0],
                    [-5.0, 3.0],
                    [-5.0, -3.0],
                ]);
                line(&[[-5.0, -3.0], [0.0, 0.0], [5.0, -3.0]]);
                line(&[[0.0, 0.0], [0.0, 6.0]]);
            }
            Self::Camera => {
                outline(&[[-6.0, -4.0], [2.0, -4.0], [2.0, 4.0], [-6.0, 4.0]]);
                line(&[[2.0, -1.0], [6.0, -3.0], [6.0, 3.0], [2.0, 1.0]]);
            }
            Self::Light => {
                painter.circle_stroke(center - vec2(0.0, 2.0), 4.0, stroke);
                line(&[[-2.0, 5.0], [2.0, 5.0]]);
            }
        }
    }
}
