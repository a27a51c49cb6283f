//! Reading files within the limit, and replacing them whole.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::Builder;

use super::text::{MAX_FILE_BYTES, check_length};
use super::{ReadOptions, Reading, decode, read_record};

/// Reads one game of a file. Errors name it, the place and the cause.
pub(crate) fn load_record(path: &Path, options: ReadOptions) -> Result<Reading> {
    let reading = read_record(&read_file(path)?, options.for_path(path));
    reading.with_context(|| path.display().to_string())
}

/// The text of a file, as [`decode`] gives it. Errors name the file.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read_file(path)?))
}

/// Errors name the file.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        check_length(file.metadata()?.len())?;
        read_limited(file)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// All of `source`, which may be a pipe that never ends.
pub(crate) fn read_limited(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check_length(bytes.len() as u64)?;
    Ok(bytes)
}

/// Writes a file whole or not at all: a kill or a full disk leaves what was there before.
pub(crate) fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, contents.as_ref()).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device must be written to, not replaced.
        return Ok(fs::write(path, contents)?);
    }
    let permissions = old.map(|old| old.permissions());
    ensure!(!permissions.as_ref().is_some_and(|old| old.readonly()), "it is read-only");
    // Through a link, so that the link stays one.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().unwrap_or(&target);
    // Made as any other file is: a temporary one would be private to its owner.
    let mut draft =
        Builder::new().prefix(".quinta-").make_in(folder, |path| File::create_new(path))?;
    draft.write_all(contents)?;
    permissions.map_or(Ok(()), |old| draft.as_file().set_permissions(old))?;
    draft.as_file().sync_all()?;
    draft.persist(&target).map_err(|failure| failure.error)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_source_is_refused() {
        let error = read_limited(std::io::repeat(b' ')).unwrap_err();
        assert!(error.to_string().contains("128 MB"), "{error}");
    }

    #[test]
    fn writing_replaces_a_file_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.psq");
        write_file(&path, "a longer text").unwrap();
        write_file(&path, "new").unwrap();
        assert_eq!(read_text(&path).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn writing_through_a_link_keeps_the_link() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        fs::write(&file, "old").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        write_file(&link, "new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(read_text(&file).unwrap(), "new");
    }

    #[cfg(unix)]
    #[test]
    fn a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let [plain, ours] = ["plain", "ours"].map(|name| folder.path().join(name));
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        fs::write(&plain, "").unwrap();
        write_file(&ours, "").unwrap();
        assert_eq!(mode(&ours), mode(&plain));
        fs::set_permissions(&ours, fs::Permissions::from_mode(0o640)).unwrap();
        write_file(&ours, "new").unwrap();
        assert_eq!(mode(&ours), 0o640);
    }
}
