//! The option `--certificate`.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use mazewalk::{CertificateError, Certifier, Maze, Solver};

use crate::failure::Failure;
use crate::output;

#[derive(clap::Args, Default)]
pub struct CertificateOption {
    /// Leave a claim and a proof for VeriPB in this folder, for a no, a shortest or a longest
    #[arg(long, value_name = "DIR", value_parser = PathBufValueParser::new().map(note_files))]
    certificate: Option<PathBuf>,
}

fn note_files(folder: PathBuf) -> PathBuf {
    ["claim.opb", "proof.pbp"].into_iter().for_each(|name| output::note(folder.join(name)));
    folder
}

impl CertificateOption {
    pub fn folder(&self) -> Option<&Path> {
        self.certificate.as_deref()
    }

    /// The answer, from the certifier if the option is given, and else from the solver.
    pub fn ask<'a, T>(
        &self,
        solver: &'a Solver,
        maze: &'a Maze,
        certified: impl FnOnce(Certifier<'a>) -> Result<T, CertificateError>,
        plain: impl FnOnce(&Solver, &Maze) -> T,
    ) -> Result<T, Failure> {
        let Some(folder) = self.folder() else { return Ok(plain(solver, maze)) };
        solver.certifier(maze, folder).and_then(certified).map_err(Failure::message)
    }
}
