//! The window: winit's events go to a [`Viewer`], and its pixels to softbuffer.

mod display;

use std::cell::Cell;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::{Duration, Instant};

use display::refusal;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;
use winit::window::{Theme, Window, WindowId};

use crate::{Error, Viewer};

thread_local! {
    /// A program can make only one, so it is kept for the next window.
    static EVENTS: Cell<Option<EventLoop<()>>> = const { Cell::new(None) };
}

/// Shows a viewer until its window is closed.
pub(crate) fn run(viewer: Viewer) -> Result<(), Error> {
    let mut events = EVENTS.take().map_or_else(display::connect, Ok)?;
    let proxy = events.create_proxy();
    viewer.context().set_request_repaint_callback(move |request| {
        if request.delay.is_zero() {
            _ = proxy.send_event(());
        }
    });
    let mut host = Host { viewer, pane: None, failure: None };
    let ended = events.run_app_on_demand(&mut host);
    EVENTS.set(Some(events));
    host.failure.map_or(ended.map_err(refusal), Err)
}

struct Host<'a> {
    viewer: Viewer<'a>,
    pane: Option<Pane>,
    failure: Option<Error>,
}

struct Pane {
    window: Rc<Window>,
    surface: softbuffer::Surface<Rc<Window>, Rc<Window>>,
    input: egui_winit::State,
    title: String,
    is_covered: bool,
    /// When the next frame is wanted, if at all.
    due: Option<Instant>,
    /// Frames that come sooner than the monitor shows them would be wasted.
    interval: Duration,
    last_frame: Instant,
}

impl Pane {
    fn open(events: &ActiveEventLoop, viewer: &Viewer) -> Result<Self, Error> {
        let attributes = Window::default_attributes()
            .with_title(viewer.title())
            .with_theme(Some(Theme::Dark))
            .with_inner_size(LogicalSize::<u32>::from(viewer.window_size))
            .with_min_inner_size(LogicalSize::new(560, 360));
        let window = Rc::new(events.create_window(attributes).map_err(refusal)?);
        let context = softbuffer::Context::new(window.clone()).map_err(refusal)?;
        let surface = softbuffer::Surface::new(&context, window.clone()).map_err(refusal)?;
        let (context, scale) = (viewer.context().clone(), window.scale_factor() as f32);
        let root = egui::ViewportId::ROOT;
        let input = egui_winit::State::new(context, root, &window, Some(scale), None, None);
        let rate = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        let now = Instant::now();
        Ok(Self {
            window,
            surface,
            input,
            title: viewer.title(),
            is_covered: false,
            due: Some(now),
            interval: Duration::from_secs(1000) / rate.unwrap_or(0).max(60_000),
            last_frame: now,
        })
    }

    fn draw_after(&mut self, delay: Duration) {
        let wanted = Instant::now().checked_add(delay);
        let wanted = wanted.map(|wanted| wanted.max(self.last_frame + self.interval));
        self.due = self.due.into_iter().chain(wanted).min();
    }

    fn draw(&mut self, viewer: &mut Viewer) -> Result<(), Error> {
        let size: [u32; 2] = self.window.inner_size().into();
        let [Some(width), Some(height)] = size.map(NonZeroU32::new) else { return Ok(()) };
        (self.due, self.last_frame) = (None, Instant::now());
        self.surface.resize(width, height).map_err(refusal)?;
        let mut pixels = self.surface.buffer_mut().map_err(refusal)?;
        let outcome = viewer.frame(self.input.take_egui_input(&self.window), size, &mut pixels)?;
        self.window.pre_present_notify();
        pixels.present().map_err(refusal)?;
        self.input.handle_platform_output(&self.window, outcome.platform);
        if self.title != viewer.title() {
            self.title = viewer.title();
            self.window.set_title(&self.title);
        }
        if let Some(delay) = outcome.next_frame {
            self.draw_after(delay);
        }
        Ok(())
    }
}

impl Host<'_> {
    fn stop_on(&mut self, result: Result<(), Error>, events: &ActiveEventLoop) {
        self.failure = self.failure.take().or(result.err());
        if self.failure.is_some() || self.viewer.is_closed() {
            self.pane = None;
            events.exit();
        }
    }
}

impl ApplicationHandler for Host<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.pane.is_none() {
            let opened = Pane::open(events, &self.viewer).map(|pane| self.pane = Some(pane));
            self.stop_on(opened, events);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        if let Some(pane) = &mut self.pane {
            pane.draw_after(Duration::ZERO);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(pane) = self.pane.as_mut().filter(|pane| pane.window.id() == id) else { return };
        match event {
            WindowEvent::RedrawRequested => {
                let drawn = pane.draw(&mut self.viewer);
                return self.stop_on(drawn, events);
            }
            WindowEvent::Destroyed => return events.exit(),
            WindowEvent::Occluded(is_covered) => pane.is_covered = is_covered,
            WindowEvent::CloseRequested => {
                self.viewer.request_close();
                if !self.viewer.is_closed() {
                    // The question about unsaved poses must be seen.
                    pane.window.set_minimized(false);
                }
            }
            _ => {}
        }
        if pane.input.on_window_event(&pane.window, &event).repaint {
            pane.draw_after(Duration::ZERO);
        }
        self.stop_on(Ok(()), events);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(pane) = &mut self.pane else { return };
        events.set_control_flow(match pane.due.filter(|_| !pane.is_covered) {
            Some(due) if due > Instant::now() => ControlFlow::WaitUntil(due),
            Some(_) => {
                pane.due = None;
                pane.window.request_redraw();
                ControlFlow::Wait
            }
            None => ControlFlow::Wait,
        });
    }
}
