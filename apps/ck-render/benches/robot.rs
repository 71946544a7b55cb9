//! Frames a second of colour, depth and mask at 640×480 through the libraries, with new joint values
//! in each frame and the default view. Nothing is encoded.
//!
//! It draws a generated arm, or the robot whose absolute path it is given.

use std::io::Write;
use std::time::Instant;

use ck_scene::{Data, DataLayer, Image, Parts, Renderer, Scene, Shot, View};

const SIZE: [u32; 2] = [640, 480];
const ROUNDS: usize = 5;
const FRAMES: usize = 400;

fn main() -> anyhow::Result<()> {
    let ck_io::Model { mut scene, up, .. } =
        match std::env::args_os().skip(1).find(|word| word != "--bench") {
            Some(path) => ck_io::load(path)?,
            None => arm()?,
        };
    let (mut random, mut rates) = (fastrand::Rng::with_seed(1), Vec::new());
    let (parts, view) = (Parts::new(&scene), View::new(SIZE).with_up(up));
    let (mut image, mut data) = (Image::new(SIZE)?, Data::new([DataLayer::Depth, DataLayer::Mask]));
    let (mut renderer, mut covered) = (Renderer::new(), 0);
    for _ in 0..ROUNDS {
        let start = Instant::now();
        for _ in 0..FRAMES {
            pose(&mut scene, &mut random)?;
            // The view frames each pose anew, so the robot always fills the picture.
            let shot = Shot::new(&scene, &view)?;
            shot.render_into(&mut renderer, &mut image)?;
            shot.render_data(&mut renderer, &parts, &mut data)?;
        }
        rates.push(FRAMES as f64 / start.elapsed().as_secs_f64());
        covered += data.mask().iter().filter(|&&id| id != 0).count();
    }
    rates.sort_by(f64::total_cmp);
    let (threads, share) =
        (rayon::current_num_threads(), 100 * covered / ROUNDS / data.mask().len());
    Ok(writeln!(
        std::io::stdout(),
        "colour, depth and mask at 640×480: {:.0} frames a second (median of {ROUNDS} rounds of {FRAMES}, \
         from {:.0} to {:.0}; {threads} threads; the robot covers {share}% of a picture)",
        rates[ROUNDS / 2],
        rates[0],
        rates[ROUNDS - 1],
    )?)
}

/// Seven joints that turn about z and y by turns, with a ball and a rod on each link.
fn arm() -> anyhow::Result<ck_io::Model> {
    let link = |index| {
        format!(
            r#"<link name="{index}">
              <visual><geometry><sphere radius="0.08"/></geometry></visual>
              <visual><origin xyz="0 0 0.09"/><geometry><cylinder radius="0.06" length="0.18"/></geometry></visual>
            </link>"#
        )
    };
    let joint = |index: usize| {
        let (child, axis) = (index + 1, ["0 0 1", "0 1 0"][index % 2]);
        format!(
            r#"<joint name="{child}" type="revolute">
              <parent link="{index}"/><child link="{child}"/><origin xyz="0 0 0.18"/><axis xyz="{axis}"/>
              <limit lower="-2" upper="2" effort="1" velocity="1"/>
            </joint>"#
        )
    };
    let parts: String = (0..=7).map(link).chain((0..7).map(joint)).collect();
    let mut file = tempfile::NamedTempFile::with_suffix(".urdf")?;
    write!(file, r#"<robot name="arm">{parts}</robot>"#)?;
    Ok(ck_io::load(file.path())?)
}

fn pose(scene: &mut Scene, random: &mut fastrand::Rng) -> Result<(), ck_scene::Error> {
    let free = scene.joints().filter(|(_, joint)| joint.mimic.is_none());
    let limits: Vec<_> =
        free.map(|(id, joint)| (id, joint.limits.unwrap_or([-3.0, 3.0]))).collect();
    limits
        .into_iter()
        .try_for_each(|(id, [low, high])| scene.set_joint(id, low + random.f64() * (high - low)))
}
