//! Shows a turning torus knot in a resizable window, with banded light, a highlight and an inked
//! outline. Run it with `cargo run --release -p ck-raster --example toon_window`.

use std::{error::Error, num::NonZeroU32, rc::Rc, time::Instant};

use ck_raster::math::{Angle, Point3, Projection, Rigid3, Rotation3, Vector3};
use ck_raster::{
    Cull, Draw, F32, Fragment, Frame, Mesh, Motion, Premultiplied, Renderer, Shader, Simd, Srgba8,
    Target, Topology, Vec3, Vertex,
};
use softbuffer::{Context, Surface};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const PAPER: Srgba8 = Srgba8::opaque(245, 238, 220);
const PAINT: Vec3 = Vec3::new(0.9, 0.2, 0.05);
const SHINE: Vec3 = Vec3::new(1.0, 0.95, 0.85);
const INK: Vec3 = Vec3::new(0.01, 0.01, 0.02);

/// Three bands of light and a highlight. Both fields are in the mesh's space, as its normals are.
struct Toon {
    eye: Vec3,
    to_light: Vec3,
}

impl Shader for Toon {
    type Vertex = Vec3;
    type Varyings = (Vec3, Vec3);

    #[inline(always)]
    fn vertex<S: Simd>(&self, vertex: &Vertex<S, Vec3>) -> (Vec3<F32<S>>, Vec3<F32<S>>) {
        (vertex.attributes, self.eye - vertex.position)
    }

    #[inline(always)]
    fn fragment<S: Simd>(&self, fragment: &Fragment<S, (Vec3, Vec3)>) -> Premultiplied<F32<S>> {
        let (normal, to_eye) = fragment.varyings();
        let normal = normal.normalized();
        let facing = normal.dot(self.to_light);
        // A band's edge is as soft as `facing` changes in a pixel, or it would be jagged.
        let blur =
            fragment.dx().0.dot(self.to_light).abs() + fragment.dy().0.dot(self.to_light).abs();
        let bands = facing.smoothstep(0.2 - blur, 0.2) + facing.smoothstep(0.6 - blur, 0.6);
        let shines = normal.dot((to_eye.normalized() + self.to_light).normalized()).gt(0.98);
        Premultiplied::opaque(shines.select(SHINE, PAINT * (0.2 + 0.4 * bands)))
    }
}

/// Swells the mesh along its normals. With its front culled, only a rim shows around the original.
struct Outline {
    width: f32,
}

impl Shader for Outline {
    type Vertex = Vec3;
    type Varyings = ();

    #[inline(always)]
    fn vertex<S: Simd>(&self, _: &Vertex<S, Vec3>) {}

    #[inline(always)]
    fn fragment<S: Simd>(&self, fragment: &Fragment<S, ()>) -> Premultiplied<F32<S>> {
        Premultiplied::opaque(INK.splat(fragment.simd()))
    }

    fn motion(&self) -> Motion {
        Motion::Within(self.width)
    }

    #[inline(always)]
    fn position<S: Simd>(&self, vertex: &Vertex<S, Vec3>) -> Vec3<F32<S>> {
        vertex.position + vertex.attributes * self.width
    }
}

/// A tube around a (2, 3) torus knot, with a normal at each vertex.
fn knot(rings: u32, sides: u32) -> Outcome<Mesh<Vec3>> {
    let turn = |step, steps| Angle::FULL_TURN * f64::from(step) / f64::from(steps);
    let (mut positions, mut normals, mut indices) = (Vec::new(), Vec::new(), Vec::new());
    // A point on a torus, and the torus's normal there.
    let on_torus = |ring| {
        let around = Rotation3::about_z(turn(2 * ring, rings));
        let out = around * Rotation3::about_y(turn(3 * ring, rings)) * Vector3::X;
        (around * Point3::new(2.0, 0.0, 0.0) + out, out)
    };
    for ring in 0..rings {
        let (center, out) = on_torus(ring);
        let along = on_torus(ring + 1).0 - on_torus(ring + rings - 1).0;
        for side in 0..sides {
            let normal = Rotation3::from_axis_angle(along, turn(side, sides)) * out;
            positions.push(center + normal * 0.5);
            normals.push(Vec3::from(normal));
            let quad = [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)];
            indices.extend(quad.map(|(r, s)| (ring + r) % rings * sides + (side + s) % sides));
        }
    }
    Ok(Mesh::indexed(Topology::Triangles, positions, indices)?.with_attributes(normals)?)
}

struct App {
    mesh: Mesh<Vec3>,
    renderer: Renderer,
    start: Instant,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    outcome: Outcome,
}

impl App {
    fn open(&mut self, events: &ActiveEventLoop) -> Outcome {
        let window =
            Rc::new(events.create_window(Window::default_attributes().with_title("Toon"))?);
        self.surface = Some(Surface::new(&Context::new(window.clone())?, window)?);
        Ok(())
    }

    fn redraw(&mut self) -> Outcome {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let size: [u32; 2] = surface.window().inner_size().into();
        let [Some(width), Some(height)] = size.map(NonZeroU32::new) else { return Ok(()) };
        surface.resize(width, height)?;
        surface.window().request_redraw();

        let aspect = f64::from(size[0]) / f64::from(size[1]);
        let lens = Projection::perspective(Angle::degrees(40.0), aspect, 0.1, f64::INFINITY)?;
        let turn = Angle::degrees(30.0) * self.start.elapsed().as_secs_f64();
        let to_view = Rigid3::new(Vector3::Z * -12.0, Rotation3::about_y(turn));
        let toon = Toon {
            eye: to_view.inverse().origin().into(),
            to_light: (to_view.inverse() * Vector3::new(-0.48, 0.64, 0.6)).into(),
        };
        let draws = [
            Draw::new(&self.mesh, &toon).with_cull(Cull::Back),
            Draw::new(&self.mesh, &Outline { width: 0.06 }).with_cull(Cull::Front),
        ];
        let draws = draws.map(|draw| draw.with_transform(lens * to_view));

        let (frame, mut pixels) = (Frame::new(size).with_background(PAPER), surface.buffer_mut()?);
        self.renderer.render_into(&frame, &draws, Target::xrgb(&mut pixels))?;
        Ok(pixels.present()?)
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.outcome = self.open(events).inspect_err(|_| events.exit());
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested if self.outcome.is_ok() => {
                self.outcome = self.redraw().inspect_err(|_| events.exit());
            }
            _ => {}
        }
    }
}

fn main() -> Outcome {
    let (mesh, renderer, start) = (knot(240, 32)?, Renderer::new(), Instant::now());
    let mut app = App { mesh, renderer, start, surface: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}
