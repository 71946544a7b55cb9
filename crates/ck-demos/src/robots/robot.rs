//! A robot as a tree of joints.
//!
//! A joint is a rigid transform node whose origin is the point that it turns about. The parts on it
//! are unit meshes, each sized and shifted by its shape's own matrix. So no scale is inherited, and
//! turning a shoulder carries the elbow along without shearing the forearm.
//!
//! ```text
//! amber ─ waist ┬ neck ─ gaze ─ amber camera
//!               ├ left shoulder ─ left elbow        and the same on the right
//!               └ left hip ─ left knee
//! ```

use std::sync::Arc;

use Finish::{Glow, Paint, Screen, Shell, Steel};
use Form::{Ball, Block, Rod};
use ck_scene::math::{Affine3, Angle, Rigid3, Rotation3, Vector3};
use ck_scene::{Camera, Error, Lens, Material, Mesh, NodeId, Scene, Shape, Srgba8};

use super::ground;

/// A robot's colours and pose. It faces +Z, and its angles are in degrees.
pub(super) struct Robot {
    pub(super) name: &'static str,
    pub(super) paint: Srgba8,
    pub(super) glow: Srgba8,
    /// Turns about X, Y and Z.
    pub(super) waist: [f64; 3],
    pub(super) neck: [f64; 3],
    /// The left, then the right.
    pub(super) arms: [Limb; 2],
    pub(super) legs: [Limb; 2],
}

/// The pose of an arm or a leg, which hangs straight down when all is zero.
pub(super) struct Limb {
    /// Forwards.
    pub(super) swing: f64,
    /// Away from the body.
    pub(super) spread: f64,
    /// The same two at the elbow or knee.
    pub(super) bend: [f64; 2],
}

impl Robot {
    pub(super) fn add(&self, scene: &mut Scene, place: Rigid3) -> Result<(), Error> {
        let robot = scene.add(scene.root(), self.name, place)?;
        scene.add(robot, "shade", ground::shade()?)?;
        let mut kit = Kit::new(scene, self);
        let waist = kit.joint(robot, "waist", [0.0, 0.8, 0.0], self.waist)?;
        kit.torso(waist)?;
        let neck = kit.joint(waist, "neck", [0.0, 0.7, 0.0], self.neck)?;
        kit.head(neck)?;
        for (index, side) in [("left", 1.0), ("right", -1.0)].into_iter().enumerate() {
            kit.arm(waist, side, &self.arms[index])?;
            kit.leg(waist, side, &self.legs[index])?;
        }
        // Just before the face, and turned round because a camera looks down −Z.
        let gaze = kit.joint(neck, "gaze", [0.0, 0.34, 0.34], [0.0, 180.0, 0.0])?;
        let camera = Camera::new(Lens::Perspective(Angle::degrees(60.0)));
        scene.add(gaze, format!("{} camera", self.name), camera).map(drop)
    }
}

#[derive(Clone, Copy)]
enum Form {
    Block,
    Ball,
    Rod,
}

#[derive(Clone, Copy)]
enum Finish {
    Paint,
    Shell,
    Steel,
    Screen,
    Glow,
}

/// The word for a side of the body, and the sign of x there.
type Side = (&'static str, f64);

/// A name, a mesh, a material, a middle and a size.
type Part<'a> = (&'a str, Form, Finish, [f64; 3], [f64; 3]);

/// The few meshes and materials that all of a robot's parts share.
struct Kit<'a> {
    scene: &'a mut Scene,
    forms: [Arc<Mesh>; 3],
    finishes: [Arc<Material>; 5],
}

impl<'a> Kit<'a> {
    fn new(scene: &'a mut Scene, robot: &Robot) -> Self {
        // A fully rounded cube is a ball with a quarter of the sphere's triangles.
        let forms = [Mesh::rounded_cube(0.24), Mesh::rounded_cube(0.5), Mesh::cylinder()];
        let finishes = [
            Material::lambert(robot.paint),
            Material::lambert(Srgba8::opaque(0xF6, 0xF2, 0xEA)),
            Material::lambert(Srgba8::opaque(0x6C, 0x74, 0x88)),
            Material::lambert(Srgba8::opaque(0x1C, 0x22, 0x36)),
            Material::unlit(robot.glow),
        ];
        Self { scene, forms: forms.map(Arc::new), finishes: finishes.map(Arc::new) }
    }

    fn torso(&mut self, waist: NodeId) -> Result<(), Error> {
        self.parts(
            waist,
            &[
                ("torso", Block, Paint, [0.0, 0.36, 0.0], [0.68, 0.6, 0.48]),
                ("pelvis", Block, Steel, [0.0, 0.04, 0.0], [0.5, 0.2, 0.34]),
                ("chest plate", Block, Shell, [0.0, 0.37, 0.23], [0.4, 0.3, 0.07]),
                ("dial", Ball, Screen, [-0.07, 0.37, 0.26], [0.17, 0.17, 0.04]),
                ("heart", Ball, Glow, [-0.07, 0.37, 0.275], [0.1, 0.1, 0.03]),
                ("upper button", Ball, Paint, [0.1, 0.42, 0.265], [0.06, 0.06, 0.04]),
                ("lower button", Ball, Steel, [0.1, 0.32, 0.265], [0.06, 0.06, 0.04]),
            ],
        )
    }

    fn head(&mut self, neck: NodeId) -> Result<(), Error> {
        self.parts(
            neck,
            &[
                ("head", Block, Shell, [0.0, 0.32, 0.0], [0.8, 0.58, 0.58]),
                ("collar", Rod, Steel, [0.0, 0.0, 0.0], [0.2, 0.16, 0.2]),
                ("face", Block, Screen, [0.0, 0.32, 0.255], [0.62, 0.4, 0.1]),
                ("left eye", Ball, Glow, [0.14, 0.36, 0.305], [0.095, 0.14, 0.02]),
                ("right eye", Ball, Glow, [-0.14, 0.36, 0.305], [0.095, 0.14, 0.02]),
                // A dark oval over a bright one leaves a crescent.
                ("smile", Ball, Glow, [0.0, 0.245, 0.305], [0.17, 0.1, 0.004]),
                ("lip", Ball, Screen, [0.0, 0.272, 0.309], [0.18, 0.085, 0.004]),
                ("left ear", Ball, Paint, [0.4, 0.32, 0.0], [0.15, 0.26, 0.26]),
                ("right ear", Ball, Paint, [-0.4, 0.32, 0.0], [0.15, 0.26, 0.26]),
                ("antenna", Rod, Steel, [0.0, 0.68, 0.0], [0.03, 0.18, 0.03]),
                ("antenna tip", Ball, Paint, [0.0, 0.8, 0.0], [0.12; 3]),
            ],
        )
    }

    fn arm(&mut self, waist: NodeId, side: Side, pose: &Limb) -> Result<(), Error> {
        let [shoulder, elbow] =
            self.limb(waist, side, ["shoulder", "elbow"], [0.4, 0.53, 0.32], pose)?;
        let named = |part| format!("{} {part}", side.0);
        self.parts(
            shoulder,
            &[
                (&named("upper arm"), Block, Shell, [0.0, -0.17, 0.0], [0.14, 0.28, 0.14]),
                (&named("shoulder ball"), Ball, Steel, [0.0; 3], [0.21; 3]),
            ],
        )?;
        self.parts(
            elbow,
            &[
                (&named("lower arm"), Block, Paint, [0.0, -0.16, 0.0], [0.17, 0.26, 0.17]),
                (&named("elbow ball"), Ball, Steel, [0.0; 3], [0.15; 3]),
                (&named("hand"), Ball, Shell, [0.0, -0.35, 0.0], [0.18, 0.19, 0.15]),
                (&named("thumb"), Ball, Shell, [side.1 * 0.085, -0.325, 0.02], [0.08; 3]),
            ],
        )
    }

    fn leg(&mut self, waist: NodeId, side: Side, pose: &Limb) -> Result<(), Error> {
        let [hip, knee] = self.limb(waist, side, ["hip", "knee"], [0.16, -0.05, 0.33], pose)?;
        let named = |part| format!("{} {part}", side.0);
        self.parts(
            hip,
            &[
                (&named("upper leg"), Block, Shell, [0.0, -0.17, 0.0], [0.17, 0.28, 0.17]),
                (&named("hip ball"), Ball, Steel, [0.0; 3], [0.19; 3]),
            ],
        )?;
        self.parts(
            knee,
            &[
                (&named("lower leg"), Block, Paint, [0.0, -0.18, 0.0], [0.21, 0.29, 0.21]),
                (&named("knee ball"), Ball, Steel, [0.0; 3], [0.17; 3]),
                (&named("foot"), Block, Shell, [0.0, -0.355, 0.05], [0.25, 0.13, 0.38]),
            ],
        )
    }

    /// The two joints of a limb. The first is `out` and `up` from the waist, and the second is
    /// `length` further on.
    fn limb(
        &mut self,
        waist: NodeId,
        (side, sign): Side,
        names: [&str; 2],
        [out, up, length]: [f64; 3],
        pose: &Limb,
    ) -> Result<[NodeId; 2], Error> {
        let [upper, lower] = names.map(|name| format!("{side} {name}"));
        let turn = |[swing, spread]: [f64; 2]| [-swing, 0.0, spread * sign];
        let upper =
            self.joint(waist, &upper, [out * sign, up, 0.0], turn([pose.swing, pose.spread]))?;
        Ok([upper, self.joint(upper, &lower, [0.0, -length, 0.0], turn(pose.bend))?])
    }

    fn joint(
        &mut self,
        parent: NodeId,
        name: &str,
        at: [f64; 3],
        degrees: [f64; 3],
    ) -> Result<NodeId, Error> {
        let [x, y, z] = degrees.map(Angle::degrees);
        let rotation = Rotation3::about_y(y) * Rotation3::about_x(x) * Rotation3::about_z(z);
        self.scene.add(parent, name, Rigid3::new(at.into(), rotation))
    }

    fn parts(&mut self, joint: NodeId, parts: &[Part]) -> Result<(), Error> {
        parts.iter().try_for_each(|&(name, form, finish, middle, size)| {
            let shape = Shape::new(
                self.forms[form as usize].clone(),
                self.finishes[finish as usize].clone(),
            )
            .with_matrix(Affine3::translation(Vector3::from(middle)) * Affine3::scale(size));
            self.scene.add(joint, name, shape).map(drop)
        })
    }
}
