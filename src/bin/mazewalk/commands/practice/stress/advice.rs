//! What to do about a program that cannot be started.

use std::io;
use std::path::Path;

/// Advice that works when followed, if there is any.
pub fn how_to_start(program: &Path, error: &io::Error) -> Option<String> {
    let name = program.to_string_lossy();
    if !program.is_file() {
        let was_quoted = error.kind() == io::ErrorKind::NotFound && name.contains(' ');
        return was_quoted.then(|| "no shell splits it, so leave out the quotes".to_owned());
    }
    let is_bare = program.components().count() == 1;
    let path = quoted(&if is_bare { format!("./{name}") } else { name.into_owned() });
    let compile = |compiler| format!("compile it first, as with `{compiler} {path} -o solution`, and name ./solution");
    let interpret = |interpreter| format!("name its interpreter before it: -- {interpreter} {path}");
    Some(match &*program.extension().unwrap_or_default().to_string_lossy() {
        "c" => compile("gcc -O2"),
        "cpp" | "cc" | "cxx" => compile("g++ -O2"),
        "rs" => compile("rustc -O"),
        "py" => interpret("python3"),
        "js" => interpret("node"),
        "rb" => interpret("ruby"),
        "java" => interpret("java"),
        "sh" => interpret("bash"),
        _ if is_bare && is_executable(program) => format!("try {path}"),
        _ => "compile it first, or name its interpreter before it".to_owned(),
    })
}

/// As one word of a shell's command line.
fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|character| character.is_alphanumeric() || "./_-+".contains(character));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    file.metadata().is_ok_and(|found| found.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"))
}
