//! Shell completions and the man page, both made from the help.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_mangen::Man as Page;

use crate::Arguments;
use crate::failure::{Outcome, Status};

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazewalk completions bash > ~/.local/share/bash-completion/completions/mazewalk")]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Outcome {
        // The generator panics if it cannot write, so it gets a buffer.
        let mut script = Vec::new();
        // What follows `help` is copied from the commands before they are built, and so before they have descriptions.
        let mut built = Arguments::command();
        built.build();
        let about = |name: &str| built.find_subcommand(name).and_then(clap::Command::get_about).cloned();
        let mut program = Arguments::command().mut_subcommands(|command| {
            let about = about(command.get_name()).unwrap_or_default();
            command.about(about)
        });
        clap_complete::generate(self.shell, &mut program, "mazewalk", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Status::Yes)
    }
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazewalk man > ~/.local/share/man/man1/mazewalk.1")]
pub struct Man {}

impl Man {
    pub fn run(self) -> Outcome {
        let mut program = Arguments::command().disable_help_subcommand(true);
        program.build();
        let mut out = io::stdout().lock();
        let page = Page::new(program.clone());
        page.render_title(&mut out)?;
        page.render_name_section(&mut out)?;
        page.render_synopsis_section(&mut out)?;
        write_help(&mut out, ".SH DESCRIPTION", &program)?;
        writeln!(out, ".SH COMMANDS")?;
        write_subcommands(&mut out, &program)?;
        Ok(Status::Yes)
    }
}

/// All commands go on the one page, so that there is a single file to install.
fn write_subcommands(out: &mut dyn Write, parent: &clap::Command) -> io::Result<()> {
    for command in parent.get_subcommands() {
        write_help(out, &format!(".SS {}", command.get_bin_name().unwrap_or(command.get_name())), command)?;
        write_subcommands(out, command)?;
    }
    Ok(())
}

fn write_help(out: &mut dyn Write, heading: &str, command: &clap::Command) -> io::Result<()> {
    writeln!(out, "{heading}\n.nf")?;
    for line in command.clone().term_width(72).render_long_help().to_string().lines() {
        writeln!(out, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-"))?;
    }
    writeln!(out, ".fi")
}
