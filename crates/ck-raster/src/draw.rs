//! One mesh, one shader, and the state that they are drawn with.

use std::fmt;

use ck_math::Projective;

use crate::prepare::Geometry;
use crate::shader::{Program, field_count};
use crate::{Mesh, Motion, Rect, Shader, Topology, f32_rows};

/// How a draw's colours meet what is already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    /// They replace it, and their alpha is ignored. Only what is finally visible is shaded.
    #[default]
    Opaque,
    /// They are laid over it, primitive by primitive in the order given.
    InOrder,
    /// They are laid over it from far to near in each sample, together with those of the
    /// neighbouring `ByDepth` draws in the list. Equal depths keep the order given.
    ByDepth,
}

/// How a draw uses the depth buffer. A sample passes the test if nothing nearer is there, so at
/// equal depths the later primitive wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Depth {
    /// It is hidden by what is nearer, and hides what is farther. [`Blend::ByDepth`] never writes.
    TestAndWrite,
    /// It is hidden by what is nearer, and hides nothing.
    Test,
    /// It is drawn over everything before it.
    Off,
}

/// Which triangles are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Cull {
    /// None of them.
    #[default]
    None,
    /// Those that face away.
    Back,
    /// Those that face the camera.
    Front,
}

/// The way that a triangle's corners run in the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Winding {
    /// The usual front.
    #[default]
    CounterClockwise,
    /// The front of a mesh under a mirroring transform.
    Clockwise,
}

/// A mesh with the shader and state to draw it. A frame is a list of these.
///
/// A primitive with a position that is not finite, before or after the transform, is left out.
#[derive(Clone, Copy)]
pub struct Draw<'a> {
    pub(crate) geometry: &'a Geometry,
    pub(crate) attributes: &'a [f32],
    pub(crate) program: &'a dyn Program,
    pub(crate) discards: bool,
    pub(crate) has_maps: bool,
    pub(crate) reads_varyings: bool,
    pub(crate) motion: Motion,
    pub(crate) transform: [[f32; 4]; 4],
    pub(crate) blend: Blend,
    depth: Option<Depth>,
    pub(crate) cull: Cull,
    pub(crate) front: Winding,
    pub(crate) scissor: Rect,
    pub(crate) width: f32,
    pub(crate) depth_offset: f32,
}

impl<'a> Draw<'a> {
    /// The widest line and the largest point, in pixels.
    pub const MAX_WIDTH: f32 = 4096.0;

    /// An opaque, depth-tested draw of both sides, with positions taken as clip space.
    pub fn new<T: Shader>(mesh: &'a Mesh<T::Vertex>, shader: &'a T) -> Self {
        Self {
            geometry: mesh.geometry(),
            attributes: mesh.attributes().padded(),
            program: shader,
            discards: shader.discards(),
            has_maps: Shader::maps(shader).textures.iter().any(Option::is_some),
            reads_varyings: match field_count::<T::Varyings>() {
                0 => false,
                // Only so many have a bit.
                1..=64 => shader.varyings_read() != 0,
                _ => true,
            },
            motion: shader.motion(),
            transform: f32_rows(Projective::IDENTITY.to_rows()),
            blend: Blend::Opaque,
            depth: None,
            cull: Cull::None,
            front: Winding::CounterClockwise,
            scissor: Rect::new([0, 0], [u32::MAX; 2]),
            width: 1.0,
            depth_offset: 0.0,
        }
    }

    /// Sets the transform from the mesh's positions to clip space, in which what is visible has x
    /// and y from −w to w, and z from w at the near plane to 0 at the far one.
    #[inline]
    pub fn with_transform(self, to_clip: impl Into<Projective>) -> Self {
        Self { transform: f32_rows(to_clip.into().to_rows()), ..self }
    }

    /// Sets the blending.
    #[inline]
    pub fn with_blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Sets the use of depth. Without this, an opaque draw tests and writes, and a blended one tests.
    #[inline]
    pub fn with_depth(self, depth: Depth) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Sets which triangles are left out.
    #[inline]
    pub fn with_cull(self, cull: Cull) -> Self {
        Self { cull, ..self }
    }

    /// Sets which side of a triangle is its front.
    #[inline]
    pub fn with_front(self, front: Winding) -> Self {
        Self { front, ..self }
    }

    /// Touches no pixel outside this part of the frame.
    #[inline]
    pub fn with_scissor(self, scissor: Rect) -> Self {
        Self { scissor, ..self }
    }

    /// Sets the width of lines and the side of points, in pixels, up to [`MAX_WIDTH`](Self::MAX_WIDTH).
    ///
    /// With one sample, a line up to one pixel wide is a [`Bresenham`](crate::Bresenham) line
    /// without its last pixel. Any other line is a rectangle, and a point is a square. A width that
    /// is not above zero draws nothing.
    #[inline]
    pub fn with_width(self, pixels: f32) -> Self {
        Self { width: if pixels > 0.0 { pixels.min(Self::MAX_WIDTH) } else { 0.0 }, ..self }
    }

    /// Pushes triangles back by as much as their depth changes over this many pixels, and by a
    /// little more where they face the camera. With 1 or more, lines that lie on them are not hidden.
    /// A negative offset pulls them forward, as a decal needs. It is limited to ±64.
    #[inline]
    pub fn with_depth_offset(self, pixels: f32) -> Self {
        Self { depth_offset: if pixels.is_nan() { 0.0 } else { pixels.clamp(-64.0, 64.0) }, ..self }
    }

    #[inline]
    pub(crate) fn depth_use(&self) -> Depth {
        match (self.depth, self.blend) {
            (None, Blend::Opaque) => Depth::TestAndWrite,
            (None, _) | (Some(Depth::TestAndWrite), Blend::ByDepth) => Depth::Test,
            (Some(depth), _) => depth,
        }
    }

    /// Whether it has the triangles that run clockwise, and those that run counter-clockwise.
    #[inline]
    pub(crate) fn keeps(&self) -> [bool; 2] {
        match (self.cull, self.front) {
            (Cull::None, _) => [true, true],
            (Cull::Back, Winding::Clockwise) | (Cull::Front, Winding::CounterClockwise) => {
                [true, false]
            }
            _ => [false, true],
        }
    }

    #[inline]
    pub(crate) fn topology(&self) -> Topology {
        self.geometry.topology
    }
}

impl fmt::Debug for Draw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Draw")
            .field("topology", &self.topology())
            .field("primitives", &self.geometry.primitives)
            .field("blend", &self.blend)
            .field("depth", &self.depth_use())
            .field("cull", &self.cull)
            .finish_non_exhaustive()
    }
}
