//! Tells when two paths name one file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// The same for every spelling of a path. The file need not exist, but its folder must.
pub(super) fn place(path: &Path) -> std::io::Result<PathBuf> {
    path.canonicalize().or_else(|_| {
        let path = std::path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path).canonicalize()?;
        Ok(folder.join(path.file_name().unwrap_or_default()))
    })
}

/// Refuses `outputs` that have no folder, or that would replace one another or any of `inputs`.
pub(super) fn check_outputs<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = Option<&'a Path>>,
) -> Result<()> {
    let mut taken: Vec<_> = inputs.into_iter().filter_map(|path| place(path).ok()).collect();
    for path in outputs.into_iter().flatten() {
        let place = place(path).with_context(|| format!("cannot write {}", path.display()))?;
        ensure!(!taken.contains(&place), "{} is named twice and would be lost", path.display());
        taken.push(place);
    }
    Ok(())
}
