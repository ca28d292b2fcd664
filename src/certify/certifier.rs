//! A question whose answer leaves a certificate.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::denial::{CLAIM, Denial, PROOF};
use super::error::CertificateError;
use super::log::Log;
use super::refutation::refute;
use crate::budget::Budget;
use crate::model::{Answer, Best, Longest, Maze, Route, Stop};
use crate::solver::Solver;

/// One question about a maze, made by [`Solver::certifier`]. It answers as the solver does, within one set of limits for
/// the answer and its proof. If a limit comes before the proof is whole, the answer is unknown and no file is left.
#[derive(Debug)]
pub struct Certifier<'a> {
    solver: &'a Solver,
    maze: &'a Maze,
    /// The claim and the proof, which get their names once both are whole.
    files: [NamedTempFile; 2],
    folder: Folder,
}

#[derive(Debug)]
struct Folder {
    path: PathBuf,
    is_new: bool,
}

impl Drop for Folder {
    fn drop(&mut self) {
        // This fails if it holds a certificate.
        _ = self.is_new && fs::remove_dir(&self.path).is_ok();
    }
}

impl Solver {
    /// A question whose no, shortest or longest leaves `claim.opb` and `proof.pbp` in `folder`, in place of any that were
    /// there. The folder is made if need be. Moves other than `UDLR`, and rules other than cells to pass and free ends,
    /// are refused.
    ///
    /// ```
    /// use mazewalk::{Maze, Solver};
    ///
    /// let (maze, folder): (Maze, _) = ("S..X\n.X..\n...D".parse()?, tempfile::tempdir()?);
    /// let longest = Solver::new().certifier(&maze, folder.path())?.longest()?;
    /// assert_eq!(longest.upper_bound(), 7);
    /// assert!(folder.path().join("proof.pbp").exists());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn certifier<'a>(
        &'a self,
        maze: &'a Maze,
        folder: impl AsRef<Path>,
    ) -> Result<Certifier<'a>, CertificateError> {
        CertificateError::unless_supported(maze)?;
        let folder = Folder { path: folder.as_ref().to_owned(), is_new: !folder.as_ref().exists() };
        let file = || {
            let made = fs::create_dir_all(&folder.path).and_then(|()| {
                tempfile::Builder::new().prefix(".mazewalk-").make_in(&folder.path, |name| File::create_new(name))
            });
            made.map_err(|error| CertificateError::file("write in", &folder.path, error))
        };
        Ok(Certifier { solver: self, maze, files: [file()?, file()?], folder })
    }
}

impl Certifier<'_> {
    /// [`Solver::reach`], with a certificate for a no.
    pub fn reach(self) -> Result<Answer<()>, CertificateError> {
        self.certify_no(Denial::Every, Solver::reach)
    }

    /// [`Solver::solve`], with a certificate for a no.
    pub fn solve(self) -> Result<Answer, CertificateError> {
        self.certify_no(Denial::Every, Solver::solve)
    }

    /// [`Solver::exact`], with a certificate for a no.
    pub fn exact(self, steps: u64) -> Result<Answer, CertificateError> {
        self.certify_no(Denial::Exactly(steps), |solver, maze| solver.exact(maze, steps))
    }

    /// [`Solver::wander`], with a certificate for a no.
    pub fn wander(self, steps: u64, seed: u64) -> Result<Answer, CertificateError> {
        self.certify_no(Denial::Exactly(steps), |solver, maze| solver.wander(maze, steps, seed))
    }

    /// [`Solver::shortest_so_far`], with a certificate that no route is shorter, or that there is none.
    pub fn shortest(self) -> Result<Best<u64>, CertificateError> {
        self.certify_best(|steps| Denial::AtMost(steps as i64 - 1), Solver::shortest_so_far)
    }

    /// [`Solver::longest`], with a certificate that no route is longer, or that there is none.
    pub fn longest(self) -> Result<Longest, CertificateError> {
        self.certify_best(|steps| Denial::AtLeast(steps + 1), |solver, maze| solver.longest(maze).0).map(Longest)
    }

    fn certify_no<T>(
        self,
        denial: Denial,
        ask: impl FnOnce(&Solver, &Maze) -> Answer<T>,
    ) -> Result<Answer<T>, CertificateError> {
        let budget = self.solver.limits.start();
        let answer = ask(self.solver, self.maze);
        let stop = if let Answer::No(_) = answer { self.write(denial, None, &budget)? } else { None };
        Ok(stop.map_or(answer, Answer::Unknown))
    }

    fn certify_best(
        self,
        beyond: impl FnOnce(u64) -> Denial,
        ask: impl FnOnce(&Solver, &Maze) -> Best<u64>,
    ) -> Result<Best<u64>, CertificateError> {
        let budget = self.solver.limits.start();
        let best = ask(self.solver, self.maze);
        let stop = match best.answer() {
            Answer::Yes(route) => self.write(beyond(route.steps()), Some(route), &budget)?,
            Answer::No(_) => self.write(Denial::Every, None, &budget)?,
            Answer::Unknown(_) => None,
        };
        Ok(stop.map(|stop| Best::new(Answer::Unknown(stop), best.route().cloned(), best.bound())).unwrap_or(best))
    }

    /// Returns the stop, if one came first.
    fn write(self, denial: Denial, best: Option<&Route>, budget: &Budget) -> Result<Option<Stop>, CertificateError> {
        let Self { maze, files, folder, .. } = self;
        let finish = || -> io::Result<Option<Stop>> {
            let mut log =
                Log::new(files.each_ref().map(|file| BufWriter::with_capacity(1 << 16, file.as_file())), budget);
            let stop = refute(maze, denial, best, &mut log, budget).err();
            log.finish()?;
            for (file, name) in files.into_iter().zip([CLAIM, PROOF]).filter(|_| stop.is_none()) {
                file.persist(folder.path.join(name))?;
            }
            Ok(stop)
        };
        let failure = |error| format!("{error}. The answer, without a certificate, is that {denial}");
        finish().map_err(|error| CertificateError::file("write in", &folder.path, failure(error)))
    }
}
