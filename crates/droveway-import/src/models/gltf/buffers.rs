//! The bytes behind a document: its GLB chunk, data URIs, and files beside it.

use std::cell::{OnceCell, RefCell};
use std::path::Path;
use std::rc::Rc;

use data_url::DataUrl;
use percent_encoding::percent_decode_str;

use super::schema::{Document, entry};
use crate::error::{Error, ErrorKind, quoted};
use crate::file;
use crate::references::Files;

type Bytes = Rc<Vec<u8>>;

/// A document with its buffers. Each is read at its first use, so one that holds only images or
/// animations may be missing.
pub(super) struct Asset<'a> {
    pub(super) document: &'a Document,
    binary: Option<&'a [u8]>,
    folder: Option<&'a Path>,
    loaded: Vec<OnceCell<Result<Bytes, Error>>>,
    files: RefCell<Files<Vec<u8>>>,
}

impl<'a> Asset<'a> {
    pub(super) fn new(
        document: &'a Document,
        binary: Option<&'a [u8]>,
        folder: Option<&'a Path>,
    ) -> Self {
        let loaded = vec![OnceCell::new(); document.buffers.len()];
        Self { document, binary, folder, loaded, files: RefCell::default() }
    }

    /// A buffer view's bytes, and its stride if it has one.
    pub(super) fn view(&self, index: usize) -> Result<(&[u8], Option<usize>), Error> {
        let view = entry(&self.document.buffer_views, index, "buffer view")?;
        let buffer = self.buffer(view.buffer)?;
        let end = view.byte_offset.saturating_add(view.byte_length);
        if end > buffer.len() as u64 {
            return Err(Error::malformed(format!(
                "buffer {} is cut short: it has {} bytes, and buffer view {index} ends at {end}",
                view.buffer,
                buffer.len()
            )));
        }
        let stride = view.byte_stride.filter(|&stride| stride > 0).map(usize::from);
        Ok((&buffer[view.byte_offset as usize..end as usize], stride))
    }

    fn buffer(&self, index: usize) -> Result<&[u8], Error> {
        let Some(uri) = &entry(&self.document.buffers, index, "buffer")?.uri else {
            let missing = || Error::malformed(format!("buffer {index} has no `uri` and no data"));
            return self.binary.filter(|_| index == 0).ok_or_else(missing);
        };
        Ok(self.loaded[index].get_or_init(|| self.load(uri)).as_ref().map_err(Error::clone)?)
    }

    fn load(&self, uri: &str) -> Result<Bytes, Error> {
        let bytes = match (DataUrl::process(uri), self.folder) {
            (Ok(data), _) => match data.decode_to_vec() {
                Ok((bytes, _)) => Ok(Rc::new(bytes)),
                Err(error) => Err(Error::malformed(format!("the base64 is damaged: {error}"))),
            },
            (Err(_), Some(folder)) if !uri.contains("://") => {
                read_beside(&mut self.files.borrow_mut(), folder, uri)
            }
            (Err(_), _) => {
                let error = Error::new(ErrorKind::Unsupported, "the data lies out of reach");
                Err(error.with_help("export as GLB, which holds its own buffers"))
            }
        };
        bytes.map_err(|error| error.within(format_args!("the buffer {}", quoted(uri))))
    }
}

fn read_beside(files: &mut Files<Vec<u8>>, folder: &Path, uri: &str) -> Result<Bytes, Error> {
    // The name should be percent-encoded, but some exporters write it as it is.
    let names = [percent_decode_str(uri).decode_utf8_lossy(), uri.into()];
    let found = names
        .iter()
        .map(|it| folder.join(it.replace('\\', "/")))
        .find(|it| crate::disk::is_file(it));
    let path = found.ok_or_else(|| {
        Error::new(ErrorKind::Io, "no such file")
            .with_help("keep a .gltf file's .bin files beside it, under the names that they had")
    })?;
    files.get(path, |path| file::with(path, |file| file::read(file, file::MODEL_LIMIT)))
}
