//! The threads and the instruction set.

use anyhow::anyhow;
use ck_raster::SimdLevel;
use ck_scene::Renderer;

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
    /// Starts the threads. Call it once.
    pub(crate) fn start(&self) -> anyhow::Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        pool.build_global()
            .map_err(|cause| anyhow!("cannot start threads: {cause}; ask for fewer with --threads"))
    }

    pub(crate) fn renderer(&self) -> anyhow::Result<Renderer> {
        Ok(Renderer::with_simd(self.simd.unwrap_or_else(SimdLevel::best))?)
    }

    /// Starts the threads and runs all of `work` on one, so that no frame waits to be handed over.
    pub(crate) fn run(
        &self,
        work: impl FnOnce(Renderer) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        self.start()?;
        rayon::scope(|_| work(self.renderer()?))
    }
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
