//! Timing frames.

use std::path::PathBuf;
use std::time::Instant;

use ck_args::{SceneFlags, Stage};
use ck_raster::SimdLevel;
use ck_scene::math::Angle;
use ck_scene::{Image, Renderer, Shot};

use crate::console;
use crate::engine::EngineFlags;
use crate::output::{self, Endings, Format, Guard, QUALITY, Target};

const EXAMPLES: &str = "\
Examples:
  ck-render bench model.glb --size 1920x1080 --frames 50 --orbit 1
  ck-render bench model.glb --threads 1 --simd avx2 --json -o last.png";

/// Time the drawing of a model, without its loading or encoding
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Bench {
    /// How many frames to time, after one that is not timed (default: 20)
    #[arg(long, value_name = "N", default_value_t = 20, hide_default_value = true)]
    #[arg(allow_negative_numbers = true, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,

    /// How far the eye turns about the target in each frame, counter-clockwise from above (default: 0)
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, hide_default_value = true)]
    #[arg(allow_hyphen_values = true, value_parser = ck_args::values::number)]
    orbit: f64,

    /// Print a JSON object
    #[arg(long)]
    json: bool,

    /// Keep the last frame, as a .png or .jpg
    #[arg(short, long, value_name = "FILE", value_parser = Endings::PICTURE.file())]
    output: Option<(PathBuf, Format)>,

    /// A glTF, OBJ, STL, PLY, COLLADA or URDF file
    #[arg(required_unless_present_any = ["demo", "view"], conflicts_with = "demo")]
    model: Option<PathBuf>,

    #[command(flatten)]
    flags: SceneFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Bench {
    pub(crate) fn run(&self) -> anyhow::Result<()> {
        self.engine.run(|mut renderer| {
            let mut stage = self.flags.load(self.model.as_deref(), None)?;
            stage.warnings.iter().for_each(|warning| console::tell("warning", warning));
            self.flags.apply(&mut stage)?;
            if let Some((path, _)) = &self.output {
                Guard::default().with_model(&stage).check(path)?;
            }
            let mut image = Image::new(stage.view.size)?;
            let times = self.time(&stage, &mut renderer, &mut image)?;
            if let Some((path, format)) = self.output.clone() {
                output::tidy_up_on_interrupt()?;
                Target::File(path).write(|to| output::encode(&image, format, QUALITY, to))?;
            }
            let report = self.report(times, renderer.simd());
            console::print(|out| writeln!(out, "{report}"))
        })
    }

    /// The milliseconds that each frame takes.
    fn time(
        &self,
        stage: &Stage,
        renderer: &mut Renderer,
        image: &mut Image,
    ) -> Result<Vec<f64>, ck_scene::Error> {
        let (Stage { scene, view, .. }, eye) = (stage, stage.eye()?);
        let mut frame = |index: u32| {
            let turn = Angle::degrees(f64::from(index) * self.orbit);
            // Turning by nothing would still round the pose, and a pixel could differ from a picture's.
            let eye = if turn == Angle::ZERO { eye } else { eye.orbited(view.up, turn) };
            let view = view.clone().with_viewpoint(eye);
            let start = Instant::now();
            Shot::new(scene, &view)?.render_into(renderer, &mut *image)?;
            Ok(start.elapsed().as_nanos() as f64 / 1e6)
        };
        frame(0)?;
        (0..self.frames).map(frame).collect()
    }

    fn report(&self, times: Vec<f64>, simd: SimdLevel) -> String {
        let (frames, threads) = (times.len(), rayon::current_num_threads());
        let [min, median, max] = spread(times);
        if self.json {
            let object = serde_json::json!({
                "median_ms": median, "min_ms": min, "max_ms": max,
                "frames": frames, "threads": threads, "simd": simd.to_string(),
            });
            return object.to_string();
        }
        format!(
            "median {median:.3} ms, min {min:.3} ms, max {max:.3} ms \
             (frames: {frames}, threads: {threads}, simd: {simd})"
        )
    }
}

/// The least, the median and the greatest of one or more times.
fn spread(mut times: Vec<f64>) -> [f64; 3] {
    times.sort_by(f64::total_cmp);
    let last = times.len() - 1;
    [times[0], times[last / 2].midpoint(times[last.div_ceil(2)]), times[last]]
}

#[cfg(test)]
mod tests {
    use super::spread;

    #[test]
    fn the_median_of_an_even_count_lies_between_the_middle_two() {
        assert_eq!(spread(vec![7.0]), [7.0; 3]);
        assert_eq!(spread(vec![9.0, 1.0, 2.0]), [1.0, 2.0, 9.0]);
        assert_eq!(spread(vec![9.0, 1.0, 4.0, 2.0]), [1.0, 3.0, 9.0]);
    }
}
