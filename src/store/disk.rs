//! Bytes to and from disk. A file is written aside and renamed, so it is always whole.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use std::time::SystemTime;

use tempfile::NamedTempFile;

use super::StoreError;

/// About ten thousand evenings.
pub const MAX_FILE_SIZE: usize = 64 << 20;

pub fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than the limit of {} MiB", MAX_FILE_SIZE >> 20))
}

pub fn read(path: &Path) -> Result<Vec<u8>, StoreError> {
    read_bytes(path).map_err(|cause| StoreError::io("read", path, cause))
}

pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    match fs::metadata(path)? {
        metadata if !metadata.is_file() => Err(io::Error::other("it is not a file")),
        metadata if metadata.len() > MAX_FILE_SIZE as u64 => Err(too_large()),
        _ => fs::read(path),
    }
}

/// The absolute path behind any symlinks, even when the file itself is gone.
pub fn resolve(path: &Path) -> Result<PathBuf, StoreError> {
    let resolved = dunce::canonicalize(path).or_else(|_| std::path::absolute(path));
    resolved.map_err(|cause| StoreError::io("find", path, cause))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// The path in the same folder whose name has this before and after the file's own.
pub fn sibling(path: &Path, before: &str, after: &str) -> PathBuf {
    let mut name = OsString::from(before);
    name.push(path.file_name().unwrap_or_default());
    name.push(after);
    path.with_file_name(name)
}

/// What there is to know about a file that may be replaced; none if it is gone.
pub fn writable(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        // A rename would replace even a file that the user has protected.
        Ok(metadata) if metadata.permissions().readonly() => {
            Err(io::Error::other("the file is read-only"))
        }
        found => if_present(found),
    }
}

pub fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// A new version of a file that is safely on disk, but not yet in its place.
pub struct Staged<'a> {
    file: NamedTempFile,
    path: &'a Path,
}

const STAGING_SUFFIX: &str = ".tallymark-tmp";

/// The file takes the owner and permissions of `like`; without it, it is private to the user.
pub fn stage<'a>(path: &'a Path, bytes: &[u8], like: Option<&Metadata>) -> io::Result<Staged<'a>> {
    let prefix = sibling(path, ".", ".");
    let mut file = tempfile::Builder::new()
        .prefix(prefix.file_name().unwrap_or_default())
        .suffix(STAGING_SUFFIX)
        .tempfile_in(folder_of(path))?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(like) = like {
        copy_access(like, file.as_file());
    }
    file.as_file().sync_all()?;
    Ok(Staged { file, path })
}

/// A file's size and time, which a rename leaves as they are.
pub type Stamp = Option<(u64, SystemTime)>;

pub fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

impl Staged<'_> {
    pub fn stamp(&self) -> Stamp {
        stamp(self.file.path())
    }

    pub fn replace(self) -> io::Result<()> {
        self.file.persist(self.path)?;
        sync_folder(self.path);
        Ok(())
    }
}

/// Writes a file that must not exist yet.
pub fn create(path: &Path, bytes: &[u8], like: Option<&Metadata>) -> io::Result<()> {
    stage(path, bytes, like)?.file.persist_noclobber(path)?;
    sync_folder(path);
    Ok(())
}

/// Removes what killed saves left in a folder, for files whose names start with `prefix`.
pub fn sweep(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if name.starts_with(&format!(".{prefix}")) && name.ends_with(STAGING_SUFFIX) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Memory sticks and some shares have no owners or modes, which is no reason not to save.
fn copy_access(like: &Metadata, file: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, None, Some(like.gid()));
        let _ = fchown(file, Some(like.uid()), None);
    }
    let _ = file.set_permissions(like.permissions());
}

/// Makes a rename survive a power cut, on the systems that can sync a folder.
fn sync_folder(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

/// The path itself if it is free, or else the first of `name-2.ron`, `name-3.ron`… that is.
pub fn unused(path: &Path) -> PathBuf {
    let numbered =
        (2_u32..).map(|number| sibling(&path.with_extension(""), "", &format!("-{number}.ron")));
    let mut candidates = std::iter::once(path.to_owned()).chain(numbered);
    candidates.find(|candidate| candidate.symlink_metadata().is_err()).unwrap_or_default()
}
