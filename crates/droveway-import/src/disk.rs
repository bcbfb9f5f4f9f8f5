//! Where files come from. A page in a browser has none of its own, so it is lent those that are dropped on it.

#[cfg(all(feature = "internal", target_os = "unknown"))]
pub use self::lent::*;
#[cfg(not(all(feature = "internal", target_os = "unknown")))]
pub(crate) use self::real::*;

#[cfg(not(all(feature = "internal", target_os = "unknown")))]
mod real {
    pub(crate) use std::fs::{File, canonicalize};
    use std::io;
    use std::path::Path;

    pub(crate) fn open(path: &Path) -> io::Result<File> {
        if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) }
    }

    pub(crate) fn is_file(path: &Path) -> bool {
        path.is_file()
    }

    /// 0 if it is not known, as of a pipe.
    pub(crate) fn length(file: &File) -> u64 {
        file.metadata().map_or(0, |metadata| metadata.len())
    }

    /// Threads may call it at once.
    pub(crate) fn read_at(file: &File, buffer: &mut [u8], start: u64) -> io::Result<usize> {
        #[cfg(unix)]
        return std::os::unix::fs::FileExt::read_at(file, buffer, start);
        #[cfg(windows)]
        return std::os::windows::fs::FileExt::seek_read(file, buffer, start);
        // WebAssembly, where there is one thread.
        #[cfg(not(any(unix, windows)))]
        {
            io::Seek::seek(&mut &*file, io::SeekFrom::Start(start))?;
            io::Read::read(&mut &*file, buffer)
        }
    }
}

#[cfg(all(feature = "internal", target_os = "unknown"))]
mod lent {
    use std::cell::RefCell;
    use std::collections::BTreeMap;
    use std::io;
    use std::path::{Path, PathBuf};
    use std::sync::Arc;

    pub(crate) type File = io::Cursor<Arc<[u8]>>;

    thread_local! {
        static FILES: RefCell<BTreeMap<PathBuf, Arc<[u8]>>> = RefCell::default();
    }

    /// Gives the content of every path that ends in this file's name. A browser does not tell its folder.
    pub fn lend(path: &Path, bytes: Vec<u8>) {
        if let Ok(name) = canonicalize(path) {
            FILES.with_borrow_mut(|files| files.insert(name, bytes.into()));
        }
    }

    pub(crate) fn canonicalize(path: &Path) -> io::Result<PathBuf> {
        Ok(path.file_name().ok_or(io::ErrorKind::NotFound)?.into())
    }

    pub(crate) fn open(path: &Path) -> io::Result<File> {
        let name = canonicalize(path)?;
        let bytes = FILES.with_borrow(|files| files.get(&name).cloned());
        Ok(File::new(bytes.ok_or(io::ErrorKind::NotFound)?))
    }

    pub(crate) fn is_file(path: &Path) -> bool {
        open(path).is_ok()
    }

    pub(crate) fn length(file: &File) -> u64 {
        file.get_ref().len() as u64
    }

    pub(crate) fn read_at(file: &File, buffer: &mut [u8], start: u64) -> io::Result<usize> {
        io::Read::read(&mut &file.get_ref()[start as usize..], buffer)
    }
}
