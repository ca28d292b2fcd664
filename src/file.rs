//! Writing a file so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Writes a file whole or not at all: if that fails, or the process ends meanwhile, an old file of that name is as it
/// was. A link is followed and the old file's permissions are kept. A device or a pipe is written to directly.
pub fn write_file(path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> io::Result<()> {
    let (path, content) = (path.as_ref(), content.as_ref());
    let (target, permissions) = match fs::metadata(path) {
        Ok(old) if old.is_file() => {
            // Replacing needs no right to the file itself, but one that is read-only is meant to stay.
            File::options().write(true).open(path)?;
            (fs::canonicalize(path)?, Some(old.permissions()))
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound && !path.is_symlink() => (path.to_owned(), None),
        _ => return fs::write(path, content),
    };
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made as any new file is, and not private as temporary ones are.
    let mut new = tempfile::Builder::new().prefix(".mazewalk-").make_in(folder, |name| File::create_new(name))?;
    permissions.into_iter().try_for_each(|permissions| new.as_file().set_permissions(permissions))?;
    new.as_file_mut().write_all(content)?;
    new.as_file().sync_data()?;
    new.persist(target).map(drop).map_err(|failure| failure.error)
}
