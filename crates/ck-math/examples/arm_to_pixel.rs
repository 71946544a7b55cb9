//! Follows the hand of a jointed arm into the world, onto a pixel, and back from that pixel's depth.

#![expect(clippy::print_stdout, reason = "the example reports each step")]

use ck_math::{Angle, Point3, Projection, Rigid3, Rotation3, Trs3, Vector3};

const SIZE: [u32; 2] = [640, 480];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Each joint is placed in its parent's frame, so the product reads from the root to the tip.
    let joint = |length, degrees| {
        Trs3::from_translation(Vector3::Y * length)
            .with_rotation(Rotation3::about_z(Angle::degrees(degrees)))
    };
    let hand = joint(1.0, -30.0) * joint(0.6, -60.0) * Point3::new(0.0, 0.5, 0.0);
    println!("in the world: {hand:.3?}");

    let camera =
        Rigid3::look_at(Point3::new(1.0, 2.0, 4.0), Point3::new(0.0, 1.0, 0.0), Vector3::Y)?;
    let lens = Projection::perspective(
        Angle::degrees(45.0),
        f64::from(SIZE[0]) / f64::from(SIZE[1]),
        0.1,
        100.0,
    )?;
    let clip = lens * camera.inverse() * hand;
    let (screen, depth) =
        clip.to_screen(SIZE).zip(clip.depth()).ok_or("the hand is behind the camera")?;
    println!(
        "on screen:    {screen:.1?} at depth {depth:.4}, which is {:.3} away",
        lens.distance(depth)
    );

    let found =
        camera * lens.unproject(screen, depth, SIZE).ok_or("the hand is infinitely far away")?;
    println!("and back:     {found:.3?}");
    Ok(())
}
