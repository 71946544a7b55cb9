//! Completions for shells.

use clap::CommandFactory;
use clap_complete::{Generator, Shell};

use crate::console;

const EXAMPLES: &str = "\
Examples:
  ck-render completions bash > ~/.local/share/bash-completion/completions/ck-render
  ck-render completions zsh > ~/.zfunc/_ck-render
  ck-render completions fish > ~/.config/fish/completions/ck-render.fish";

/// Print a script that lets a shell complete the flags
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(crate) fn run<C: CommandFactory>(&self) -> anyhow::Result<()> {
        let mut command = C::command().bin_name(env!("CARGO_BIN_NAME"));
        command.build();
        console::print(|out| self.shell.try_generate(&command, out))
    }
}
