//! The threads and the instruction set, and the one way that a frame is drawn.

use anyhow::anyhow;
use ck_scene::raster::SimdLevel;
use ck_scene::{Image, Renderer, Scene, Shot, View};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Engine (neither flag changes a pixel)")]
pub(crate) struct EngineFlags {
    /// How many threads to use (default: one for each core)
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// auto, or one that the processor has of scalar, sse2, avx2, avx512 and neon
    #[arg(long, value_name = "LEVEL", value_parser = simd_level)]
    simd: Option<SimdLevel>,
}

impl EngineFlags {
    /// Runs all of `work` on a thread of the pool, so that no frame waits to be handed over to it.
    pub(crate) fn run(
        &self,
        work: impl FnOnce(Renderer) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build()
            .map_err(|cause| {
                anyhow!("cannot start threads: {cause}; ask for fewer with --threads")
            })?;
        pool.install(|| work(Renderer::with_simd(self.simd.unwrap_or_else(SimdLevel::best))?))
    }
}

/// Draws a frame, for a picture and a benchmark alike. Returns how many shapes were in view.
pub(crate) fn draw(
    renderer: &mut Renderer,
    scene: &Scene,
    view: &View,
    image: &mut Image,
) -> Result<usize, ck_scene::Error> {
    let shot = Shot::new(scene, view)?;
    shot.render_into(renderer, image)?;
    Ok(shot.shapes().len())
}

fn simd_level(text: &str) -> Result<SimdLevel, String> {
    let levels = SimdLevel::available().map(|level| (level.to_string(), level));
    let choices: Vec<_> =
        [("auto".to_owned(), SimdLevel::best())].into_iter().chain(levels).collect();
    let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    choice.map(|&(_, level)| level).ok_or_else(|| {
        let names: Vec<_> = choices.into_iter().map(|(name, _)| name).collect();
        format!("on this processor, choose one of {}", names.join(", "))
    })
}
