//! Telling clicks from drags, and the picture from the panels.

use ck_scene::math::ScreenPoint;
use ck_scene::raster::Rect;
use ck_scene::{Arcball, Renderer};
use egui::{Context, CursorIcon, Event, Modifiers, MouseWheelUnit, Order, PointerButton, Pos2};

use super::grip::{self, Grip};
use crate::app::App;

/// How many points the pointer may stray in a click.
const SLACK: f64 = 4.0;

/// The points along the picture's left edge that belong to the sidebar's resizing handle.
const SIDEBAR_HANDLE: f64 = 5.0;

/// Where in the window the picture is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Port {
    pub(crate) pixels: Rect,
    pub(crate) pixels_per_point: f64,
}

impl Port {
    pub(crate) fn to_picture(self, point: Pos2) -> ScreenPoint {
        let [x, y] = [point.x, point.y].map(|part| f64::from(part) * self.pixels_per_point);
        ScreenPoint::new(x - f64::from(self.pixels.left), y - f64::from(self.pixels.top))
    }

    pub(crate) fn to_window(self, point: ScreenPoint) -> Pos2 {
        let [x, y] = [point.x + f64::from(self.pixels.left), point.y + f64::from(self.pixels.top)];
        Pos2::new(x as f32, y as f32) / self.pixels_per_point as f32
    }
}

#[derive(Debug)]
struct Press {
    button: PointerButton,
    modifiers: Modifiers,
    start: ScreenPoint,
    last: ScreenPoint,
    /// None while it may still be a click.
    grip: Option<Grip>,
}

#[derive(Debug)]
pub(crate) struct Pointer {
    pub(crate) port: Port,
    position: Option<Pos2>,
    press: Option<Press>,
}

impl Pointer {
    pub(crate) fn new() -> Self {
        let port = Port { pixels: Rect::new([0, 0], [0, 0]), pixels_per_point: 1.0 };
        Self { port, position: None, press: None }
    }

    pub(super) fn handle(
        &mut self,
        event: &Event,
        context: &Context,
        app: &mut App,
        renderer: &mut Renderer,
    ) {
        match *event {
            Event::PointerMoved(position) => {
                self.position = Some(position);
                self.drag_to(self.port.to_picture(position), app, renderer);
            }
            Event::PointerButton { pos, button, pressed: true, modifiers } => {
                self.position = Some(pos);
                if let Some(start) = self.on_picture(context, app).filter(|_| self.press.is_none())
                {
                    if std::mem::take(&mut app.is_picking) {
                        grip::select_at(start, app, renderer);
                    }
                    let grip = Grip::on_handle(app, start, self.port)
                        .filter(|_| button == PointerButton::Primary && modifiers.is_none());
                    self.press = Some(Press { button, modifiers, start, last: start, grip });
                }
            }
            Event::PointerButton { button, pressed: false, .. } => match self.press {
                Some(Press { button: held, .. }) if held != button => {}
                Some(Press { button: PointerButton::Primary, grip: None, start, .. }) => {
                    self.press = None;
                    grip::select_at(start, app, renderer);
                }
                _ => self.finish(app),
            },
            Event::MouseWheel { unit, delta, .. } => {
                let notches = match unit {
                    MouseWheelUnit::Point => delta.y / 40.0,
                    MouseWheelUnit::Line | MouseWheelUnit::Page => delta.y,
                };
                self.zoom(libm::pow(1.15, notches.into()), context, app);
            }
            Event::Zoom(factor) => self.zoom(factor.into(), context, app),
            Event::PointerGone => self.position = None,
            // The release may go to another window.
            Event::WindowFocused(false) => self.finish(app),
            _ => {}
        }
    }

    pub(crate) fn is_dragging(&self) -> bool {
        self.grip().is_some()
    }

    /// Ends a drag where it is.
    pub(crate) fn finish(&mut self, app: &mut App) {
        self.release(app, false);
    }

    pub(super) fn release(&mut self, app: &mut App, is_cancelled: bool) {
        if let Some(grip) = self.press.take().and_then(|press| press.grip) {
            grip.release(app, is_cancelled);
        }
    }

    /// The ball that is being rolled.
    pub(crate) fn arcball(&self) -> Option<Arcball> {
        self.grip()?.arcball()
    }

    pub(crate) fn cursor(&self, context: &Context, app: &App) -> Option<CursorIcon> {
        if self.is_dragging() {
            return Some(CursorIcon::Grabbing);
        }
        let pointer = self.on_picture(context, app)?;
        let grab = Grip::on_handle(app, pointer, self.port).map(|_| CursorIcon::Grab);
        app.is_picking.then_some(CursorIcon::Crosshair).or(grab)
    }

    fn grip(&self) -> Option<&Grip> {
        self.press.as_ref()?.grip.as_ref()
    }

    fn drag_to(&mut self, to: ScreenPoint, app: &mut App, renderer: &mut Renderer) {
        let Some(press) = &mut self.press else { return };
        if press.grip.is_none() && grip::is_beyond(press.start, to, SLACK, self.port) {
            press.grip = Some(Grip::new(press.button, press.modifiers, press.start, app, renderer));
        }
        if let Some(grip) = &mut press.grip {
            grip.follow(app, std::mem::replace(&mut press.last, to), to);
        }
    }

    fn zoom(&self, factor: f64, context: &Context, app: &mut App) {
        if let Some(pointer) = self.on_picture(context, app).filter(|_| !self.is_dragging()) {
            grip::steer(app, |orbit, eye| orbit.zoom_at(eye, factor, pointer));
        }
    }

    /// Where the pointer is in the picture, unless something else is there or has the user's attention.
    fn on_picture(&self, context: &Context, app: &App) -> Option<ScreenPoint> {
        let position = self.position?;
        let point = self.port.to_picture(position);
        let is_covered =
            context.layer_id_at(position).is_some_and(|it| it.order != Order::Background);
        let is_busy = app.question.is_some() || app.is_leaving() || context.any_popup_open();
        let is_inside = point.to_pixel(self.port.pixels.size()).is_some()
            && point.x > SIDEBAR_HANDLE * self.port.pixels_per_point;
        (is_inside && !is_covered && !is_busy).then_some(point)
    }
}
