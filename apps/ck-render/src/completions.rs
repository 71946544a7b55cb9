//! Completions for shells.

use clap::CommandFactory;
use clap_complete::Shell;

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
        // The generator for bash loses the subcommands of a program with a hyphen in its name.
        let name = env!("CARGO_BIN_NAME");
        let stand_in = if self.shell == Shell::Bash { env!("CARGO_CRATE_NAME") } else { name };
        let (mut command, mut script) = (C::command(), Vec::new());
        clap_complete::generate(self.shell, &mut command, stand_in, &mut script);
        let script = String::from_utf8(script)?.replace(stand_in, name);
        console::print(|out| out.write_all(script.as_bytes()))
    }
}
