//! Pictures, one pixel a cell.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::cells::{Cells, check_size};
use crate::error::Error;

/// Of 255. A pixel that is darker is blocked.
const MID_GREY: u32 = 128;

/// A picture the right way up, if `check_size` accepts its columns and rows.
pub(crate) fn decode(
    bytes: &[u8],
    check_size: fn(u64, u64) -> Result<(), Error>,
) -> Result<DynamicImage, Error> {
    let fault = |error: ImageError| Error::malformed(format!("not a readable image: {error}"));
    // TGA is the one format that has no signature.
    let format = image::guess_format(bytes).unwrap_or(ImageFormat::Tga);
    let mut decoder = match ImageReader::with_format(Cursor::new(bytes), format).into_decoder() {
        Err(_) if format == ImageFormat::Tga => {
            return Err(Error::malformed("not a PNG, JPEG, BMP, GIF, TGA or Netpbm image"));
        }
        decoder => decoder.map_err(fault)?,
    };
    let (columns, rows) = decoder.dimensions();
    check_size(columns.into(), rows.into())?;
    let orientation = decoder.orientation().map_err(fault)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(fault)?;
    image.apply_orientation(orientation);
    Ok(image)
}

pub(super) fn parse(bytes: &[u8]) -> Result<Cells, Error> {
    let image = decode(bytes, check_size)?.into_luma_alpha8();
    let blocked = image.pixels().map(|pixel| {
        let [luma, alpha] = pixel.0.map(u32::from);
        luma * alpha + 255 * (255 - alpha) < MID_GREY * 255
    });
    Ok(Cells { blocked: blocked.collect(), columns: image.width() as usize })
}
