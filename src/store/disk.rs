//! Bytes to and from disk. A file is written aside and renamed, so it is always whole.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::TempPath;

use crate::store::StoreError;
use crate::store::access::{Access, is_unsupported};

/// About ten thousand evenings.
pub const MAX_FILE_SIZE: usize = 64 << 20;

#[derive(Debug, thiserror::Error)]
#[error("it is larger than the limit of {} MiB", MAX_FILE_SIZE >> 20)]
struct TooLarge;

pub fn too_large() -> io::Error {
    io::Error::other(TooLarge)
}

/// Whether this is the limit on a campaign, as opposed to a quota that may be lifted.
pub fn is_too_large(error: &io::Error) -> bool {
    error.get_ref().is_some_and(|cause| cause.is::<TooLarge>())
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
    path.parent().filter(|folder| !folder.is_empty()).unwrap_or(Path::new("."))
}

/// The path in the same folder whose name has this before and after the file's own.
pub fn sibling(path: &Path, before: &str, after: &str) -> PathBuf {
    let mut name = OsString::from(before);
    name.push(path.file_name().unwrap_or_default());
    name.push(after);
    path.with_file_name(name)
}

/// Who may use a file that is about to be replaced; none if it is gone.
pub fn writable(path: &Path) -> io::Result<Option<Access>> {
    match Access::of(path) {
        // A rename would replace even a file that the user has protected.
        Ok(access) if access.metadata.permissions().readonly() => {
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
    temporary: TempPath,
    path: &'a Path,
}

const STAGING_SUFFIX: &str = ".tallymark-tmp";

/// The file takes the owner, permissions and ACL of `like`; without it, it is private to the user.
pub fn stage<'a>(path: &'a Path, bytes: &[u8], like: Option<&Access>) -> io::Result<Staged<'a>> {
    let prefix = sibling(path, ".", ".");
    let mut file = tempfile::Builder::new()
        .prefix(prefix.file_name().unwrap_or_default())
        .suffix(STAGING_SUFFIX)
        .tempfile_in(folder_of(path))?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(like) = like {
        like.apply_to(file.as_file());
    }
    sync(file.as_file())?;
    Ok(Staged { temporary: file.into_temp_path(), path })
}

/// Gets a file as safely onto the disk as its file system allows.
fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS that is a full sync, which network shares refuse although they take a plain one.
    #[cfg(unix)]
    let synced = synced.or_else(|error| {
        if is_unsupported(&error) { Ok(rustix::fs::fsync(file)?) } else { Err(error) }
    });
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// A file's size, time and inode number, which a rename leaves as they are.
pub type FileStamp = Option<(u64, SystemTime, u64)>;

pub fn stamp(path: &Path) -> FileStamp {
    let metadata = fs::metadata(path).ok()?;
    let inode = cfg_select! {
        unix => std::os::unix::fs::MetadataExt::ino(&metadata),
        _ => 0,
    };
    Some((metadata.len(), metadata.modified().ok()?, inode))
}

impl Staged<'_> {
    pub fn stamp(&self) -> FileStamp {
        stamp(&self.temporary)
    }

    pub fn replace(self) -> io::Result<()> {
        // On Windows, tempfile's own rename cannot replace a file that is being read.
        let temporary = self.temporary.keep()?;
        fs::rename(&temporary, self.path).inspect_err(|_| drop(fs::remove_file(&temporary)))?;
        sync_folder(self.path);
        Ok(())
    }

    /// Claims the name with an empty file first, which any file system can do exclusively.
    fn claim_and_replace(self) -> io::Result<()> {
        let path = self.path;
        File::create_new(path)?;
        self.replace().inspect_err(|_| drop(fs::remove_file(path)))
    }
}

/// Writes a file that must not exist yet.
pub fn create(path: &Path, bytes: &[u8], like: Option<&Access>) -> io::Result<()> {
    match stage(path, bytes, like)?.temporary.persist_noclobber(path) {
        Ok(()) => {
            sync_folder(path);
            Ok(())
        }
        Err(failed) if failed.error.kind() == io::ErrorKind::AlreadyExists => Err(failed.error),
        // File systems with neither an exclusive rename nor hard links say so in many ways.
        Err(failed) => Staged { temporary: failed.path, path }.claim_and_replace(),
    }
}

/// Writes a file that only this user can read, and its folder if need be.
pub fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    stage(path, bytes, None)?.replace()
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

/// Makes a rename survive a power cut, on the systems that can sync a folder.
fn sync_folder(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| sync(&folder));
}

/// The path itself if it is free, or else the first of `name-2.ron`, `name-3.ron`… that is.
pub fn unused(path: &Path) -> PathBuf {
    let numbered =
        (2_u32..).map(|number| sibling(&path.with_extension(""), "", &format!("-{number}.ron")));
    let mut candidates = std::iter::once(path.to_owned()).chain(numbered);
    candidates.find(|candidate| candidate.symlink_metadata().is_err()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn claiming_a_name_never_overwrites_and_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("road.ron");
        let write = |bytes| stage(&path, bytes, None).unwrap().claim_and_replace();
        write(b"first").unwrap();
        assert_eq!(write(b"later").unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_that_cannot_be_synced_is_no_error() {
        let file = File::open("/dev/null").unwrap();
        assert!(file.sync_all().is_err() && sync(&file).is_ok());
        assert!(
            !is_unsupported(&rustix::io::Errno::IO.into())
                && !is_unsupported(&rustix::io::Errno::NOSPC.into())
        );
    }
}
