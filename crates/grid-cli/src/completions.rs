//! The command `completions`.

use std::io::{self, Write};

use clap_complete::Shell;

/// Print a script that lets a shell complete this program's commands and flags
#[derive(Clone, Debug, clap::Args)]
pub struct Completions {
    /// The shell that is to read it
    shell: Shell,
}

impl Completions {
    /// Prints the script for the program that has these `Arguments`.
    pub fn print<Arguments: clap::CommandFactory>(&self) -> io::Result<()> {
        let mut command = Arguments::command();
        let name = command.get_name().to_owned();
        // The generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        io::stdout().write_all(&script)
    }
}
