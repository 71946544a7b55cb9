//! The built-in triangle meshes.
//!
//! Each is centred on the origin and one unit across, so a shape's scale is its size. Each has
//! normals, and texture coordinates that show an image unmirrored from outside.

use ck_math::{Point3, Vector3};

use super::Mesh;
use super::patches::{Patches, Sample, sin_cos};

/// Steps round a circle. With these, it strays from a true one by half a pixel when 800 across.
const ROUND: u32 = 64;

/// Steps from a face of a rounded cube to the middle of an edge.
const BEVEL: u32 = 4;

impl Mesh {
    /// A cube with sides of 1. Each face shows the whole of a texture.
    pub fn cube() -> Self {
        let faces = cube_faces().into_iter().fold(Patches::default(), |patches, face| {
            patches.with([1, 1], |u, v| Sample {
                position: face.at(u, v).to_point(),
                normal: face.normal,
                uv: [u, v],
            })
        });
        faces.into_mesh()
    }

    /// A [`cube`](Self::cube) with its edges rounded to `radius`, which is kept within 0 to 0.5.
    pub fn rounded_cube(radius: f64) -> Self {
        if radius.is_nan() || radius <= 0.0 {
            return Self::cube();
        }
        let (radius, steps) = (radius.min(0.5), 2 * BEVEL + 1);
        // Of a place along a side: where it is on the cube that the rounding is laid over, and how
        // far its normal leans.
        let lean = |share: f64| {
            let from_middle = ((share - 0.5) * f64::from(steps)).abs().floor();
            let side = (share - 0.5).signum();
            (side * (0.5 - radius), side * from_middle / f64::from(BEVEL))
        };
        let faces = cube_faces().into_iter().fold(Patches::default(), |patches, face| {
            patches.with([steps; 2], |u, v| {
                let ((x, lean_x), (y, lean_y)) = (lean(u), lean(v));
                let core = face.normal * (0.5 - radius) + face.right * x + face.down * y;
                let normal = face.normal + face.right * lean_x + face.down * lean_y;
                Sample {
                    position: (core + normal * (radius / normal.length())).to_point(),
                    normal,
                    uv: [0.5 + x + lean_x * radius, 0.5 + y + lean_y * radius],
                }
            })
        });
        faces.into_mesh()
    }

    /// A sphere of diameter 1. A texture wraps it as a map does a globe, with its middle towards +Z.
    pub fn sphere() -> Self {
        let outline = |v: f64| {
            let (out, up) = sin_cos(v / 2.0);
            ([out / 2.0, up / 2.0], [out, up])
        };
        turned(ROUND / 2, outline).into_mesh()
    }

    /// A closed cylinder along Y, of diameter 1 and height 1.
    pub fn cylinder() -> Self {
        let side = turned(1, |v| ([0.5, 0.5 - v], [1.0, 0.0]));
        capped(capped(side, 0.5, 1.0), -0.5, -1.0).into_mesh()
    }

    /// A closed cone with its tip towards +Y, of diameter 1 and height 1.
    pub fn cone() -> Self {
        // Normals fan out round the tip, which one row of triangles would show as stripes.
        capped(turned(8, |v| ([v / 2.0, 0.5 - v], [2.0, 1.0])), -0.5, -1.0).into_mesh()
    }

    /// A ring about Y of outer diameter 1. `thickness` is the diameter of its tube, up to 0.5.
    pub fn torus(thickness: f64) -> Self {
        let tube = thickness.clamp(0.0, 0.5) / 2.0;
        let outline = |v: f64| {
            let (out, up) = sin_cos(v - 0.25);
            ([0.5 - tube + out * tube, up * tube], [out, up])
        };
        turned(ROUND / 2, outline).into_mesh()
    }

    /// A square with sides of 1 that faces +Y. The top of a texture is towards −Z.
    pub fn plane() -> Self {
        let square = Patches::default().with([1, 1], |u, v| Sample {
            position: Point3::new(u - 0.5, 0.0, v - 0.5),
            normal: Vector3::Y,
            uv: [u, v],
        });
        square.into_mesh()
    }

    /// The circle of diameter 1 within a [`plane`](Self::plane).
    pub fn disc() -> Self {
        capped(Patches::default(), 0.0, 1.0).into_mesh()
    }
}

/// A face of the cube, with the directions of its texture.
#[derive(Clone, Copy)]
struct Face {
    normal: Vector3,
    right: Vector3,
    down: Vector3,
}

impl Face {
    fn at(self, u: f64, v: f64) -> Vector3 {
        self.normal / 2.0 + self.right * (u - 0.5) + self.down * (v - 0.5)
    }
}

fn cube_faces() -> [Face; 6] {
    let [x, y, z] = Vector3::AXES;
    [(x, -y), (-x, -y), (y, z), (-y, -z), (z, -y), (-z, -y)].map(|(normal, down)| Face {
        normal,
        right: normal.cross(down),
        down,
    })
}

/// The surface that an outline sweeps about Y. From the top down, `outline` gives a position and a
/// normal, each as a part away from the axis and a part along it.
fn turned(rows: u32, outline: impl Fn(f64) -> ([f64; 2], [f64; 2])) -> Patches {
    Patches::default().with([ROUND, rows], |u, v| {
        let ((x, z), (position, normal)) = (sin_cos(u - 0.5), outline(v));
        let [position, normal] =
            [position, normal].map(|[out, up]| Vector3::new(x * out, up, z * out));
        Sample { position: position.to_point(), normal, uv: [u, v] }
    })
}

/// Adds a disc at `height` that faces up if `facing` is 1, and down if it is −1.
fn capped(patches: Patches, height: f64, facing: f64) -> Patches {
    patches.with([ROUND, 1], |u, v| {
        let (sin, cos) = sin_cos(u);
        let (x, z) = (sin * v / 2.0, cos * v / 2.0);
        Sample {
            position: Point3::new(x, height, z * facing),
            normal: Vector3::Y * facing,
            uv: [0.5 + x, 0.5 + z],
        }
    })
}
