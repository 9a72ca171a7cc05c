//! Who may use a file, so that its replacement or backup lets in the same people and no others.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::Path;

#[cfg(unix)]
use rustix::io::Errno;

#[derive(Debug)]
pub struct Access {
    pub metadata: Metadata,
    #[cfg(unix)]
    acl: Option<Vec<u8>>,
}

impl Access {
    pub fn of(path: &Path) -> io::Result<Self> {
        Ok(Self {
            metadata: fs::metadata(path)?,
            #[cfg(unix)]
            acl: acl::read(path)?,
        })
    }

    /// `file` starts out private, and stays so as far as a step fails. Memory sticks and some
    /// shares have no owners or modes, which is no reason not to save.
    #[cfg(unix)]
    pub fn apply_to(&self, file: &File) {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

        let _ = fchown(file, None, Some(self.metadata.gid()));
        let same_group = file.metadata().is_ok_and(|new| new.gid() == self.metadata.gid());
        match &self.acl {
            // An ACL sets the mode too. The mode alone would give the group the ACL's mask.
            Some(acl) if same_group => acl::write(file, acl),
            Some(acl) => acl::write(file, &acl::without_group(acl)),
            // The mode would bring an ACL inherited from the folder into force.
            None if acl::remove(file) => {
                let mode = self.metadata.mode();
                let mode = if same_group { mode } else { mode_for_another_group(mode) };
                let _ = file.set_permissions(fs::Permissions::from_mode(mode));
            }
            None => {}
        }
        let _ = fchown(file, Some(self.metadata.uid()), None);
    }

    #[cfg(not(unix))]
    pub fn apply_to(&self, file: &File) {
        let _ = file.set_permissions(self.metadata.permissions());
    }
}

/// The group and everyone else get only what both had.
#[cfg(unix)]
fn mode_for_another_group(mode: u32) -> u32 {
    let shared = mode & (mode >> 3) & 0o7;
    mode & 0o700 | shared << 3 | shared
}

/// Linux keeps an ACL in an extended attribute. Elsewhere the attribute is simply absent.
#[cfg(unix)]
mod acl {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    use xattr::FileExt;

    use super::is_unsupported;

    const ATTRIBUTE: &str = "system.posix_acl_access";
    const HEADER_SIZE: usize = 4;
    /// A tag, permissions and an id, of two, two and four bytes.
    const ENTRY_SIZE: usize = 8;
    const OWNING_GROUP_TAG: [u8; 2] = 4_u16.to_le_bytes();

    pub fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
        match xattr::get_deref(path, ATTRIBUTE) {
            Err(error) if is_unsupported(&error) => Ok(None),
            result => result,
        }
    }

    pub fn write(file: &File, acl: &[u8]) {
        let _ = file.set_xattr(ATTRIBUTE, acl);
    }

    /// Says whether the file is now without an ACL.
    pub fn remove(file: &File) -> bool {
        !matches!(file.get_xattr(ATTRIBUTE), Ok(Some(_))) || file.remove_xattr(ATTRIBUTE).is_ok()
    }

    /// The same ACL, with nothing granted to the file's own group.
    pub fn without_group(acl: &[u8]) -> Vec<u8> {
        let mut acl = acl.to_vec();
        let (entries, _) =
            acl.get_mut(HEADER_SIZE..).unwrap_or_default().as_chunks_mut::<ENTRY_SIZE>();
        for entry in entries.iter_mut().filter(|entry| entry.starts_with(&OWNING_GROUP_TAG)) {
            entry[2..4].fill(0);
        }
        acl
    }
}

/// Whether the file system lacks an operation, as opposed to having failed at it.
pub fn is_unsupported(error: &io::Error) -> bool {
    // On macOS, std gives these two no kind.
    #[cfg(unix)]
    if let Some(Errno::NOTSUP | Errno::NOTTY) = Errno::from_io_error(error) {
        return true;
    }
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_group_that_cannot_be_kept_passes_nothing_on() {
        assert_eq!([0o660, 0o664, 0o604].map(mode_for_another_group), [0o600, 0o644, 0o600]);
        let acl = |group| [[2, 0, 0, 0], [2, 0, 6, 0], [9; 4], [4, 0, group, 0], [9; 4]].concat();
        assert_eq!(acl::without_group(&acl(6)), acl(0));
    }
}
