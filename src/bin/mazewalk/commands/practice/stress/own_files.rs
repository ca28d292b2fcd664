//! The files that the program under test is made of, which `--save` must not replace.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::output::{self, OutputFile};

/// Source and compiled code, which a command need not name: `./solution`, `java Main`, `python3 -m solution`.
const CODE: [&str; 18] =
    ["c", "cc", "cpp", "cxx", "h", "hpp", "rs", "go", "py", "js", "ts", "rb", "java", "class", "jar", "kt", "cs", "sh"];

pub fn protect(command: &[OsString], save: Option<&OutputFile>) -> Result<(), Failure> {
    let mut files: Vec<PathBuf> = command.iter().map(PathBuf::from).collect();
    files.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()).map(|folder| folder.join(&command[0])));
    // As in `sh -c 'python3 solution.py'` and `--file=solution.awk`.
    let words = command.iter().filter_map(|word| word.to_str());
    files.extend(words.flat_map(|word| word.split([' ', '=', ';', '&', '|', '<', '"', '\''])).map(PathBuf::from));
    let is_code = |path: &Path| path.extension().is_some_and(|kind| CODE.iter().any(|code| kind == *code));
    files.extend(save.and_then(|file| file.path().canonicalize().ok()).filter(|path| is_code(path)));
    files.iter().try_for_each(|file| output::protect(Some(file), "a file of the program"))
}
