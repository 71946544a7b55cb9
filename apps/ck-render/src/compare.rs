//! Comparing images: `diff` and `review`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use ck_snapshot::{Review, Tolerance};

use crate::console;

const DIFF_EXAMPLES: &str = "\
Examples:
  ck-render diff old.png new.png
  ck-render diff expected/ actual/ --tolerance 2 -o review.html

Prints a Markdown summary. The exit status is 1 if any images differ.";

const REVIEW_EXAMPLES: &str = "\
Examples:
  ck-render review
  ck-render review tests -o review.html >> \"$GITHUB_STEP_SUMMARY\"

Prints a Markdown summary. The exit status is 1 if any snapshot is pending.";

/// Compare two PNG files, or two folders of them
#[derive(Debug, clap::Args)]
#[command(after_help = DIFF_EXAMPLES)]
pub(crate) struct Diff {
    /// The file or folder as it was
    old: PathBuf,
    /// The file or folder as it is now
    new: PathBuf,

    /// Write a page that shows the differences; - is standard output
    #[arg(short, long, value_name = "REPORT.html")]
    output: Option<PathBuf>,

    /// How far every channel of every pixel may be off, in steps of 1/255 (default: 0)
    #[arg(long, value_name = "STEPS", default_value_t = 0, hide_default_value = true)]
    #[arg(allow_negative_numbers = true)]
    tolerance: u8,

    /// How many pixels of an image may be off by more than that (default: 0)
    #[arg(long, value_name = "PIXELS", default_value_t = 0, hide_default_value = true)]
    #[arg(allow_negative_numbers = true)]
    outliers: u64,
}

impl Diff {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let tolerance = Tolerance { steps: self.tolerance, outliers: self.outliers };
        present(&Review::diff(&self.old, &self.new, tolerance)?, self.output.as_deref())
    }
}

/// Gather pending image snapshots into one page
#[derive(Debug, clap::Args)]
#[command(after_help = REVIEW_EXAMPLES)]
pub(crate) struct Pending {
    /// The folder to search (default: the current one)
    #[arg(default_value = ".", hide_default_value = true)]
    folder: PathBuf,

    /// The page to write; - is standard output (default: review.html)
    #[arg(short, long, value_name = "REPORT.html", default_value = "review.html")]
    #[arg(hide_default_value = true)]
    output: PathBuf,
}

impl Pending {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        present(&Review::pending(&self.folder)?, Some(&self.output))
    }
}

fn present(review: &Review, page: Option<&Path>) -> anyhow::Result<ExitCode> {
    match page {
        Some(page) if page == Path::new("-") => console::print(|out| review.write_html(out))?,
        _ => {
            page.map_or(Ok(()), |page| review.save_html(page))?;
            console::print(|out| writeln!(out, "{}", review.markdown().trim_end()))?;
        }
    }
    Ok(if review.is_clean() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
