use std::io::Cursor;

use droveway::Level;
use droveway_import::{Error, ErrorKind, LevelFormat, LevelSettings, parse_level};
use image::{DynamicImage, GrayImage, ImageBuffer, ImageFormat, Luma};

use crate::{check_bounds, floor_area, triangles};

fn read(image: impl Into<DynamicImage>, settings: &LevelSettings) -> Result<Level, Error> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    parse_level(bytes.get_ref(), LevelFormat::HeightMap, settings)
}

#[test]
fn columns_run_along_x_rows_along_z_and_white_is_highest() {
    let grey = DynamicImage::from(GrayImage::from_raw(3, 2, vec![0, 0, 255, 51, 0, 0]).unwrap());
    let settings = LevelSettings::default().with_scale(2.0).with_height_range(5.0);
    for image in [grey.clone().into_rgb8().into(), grey] {
        let level = read(image, &settings).unwrap();
        check_bounds(&level, [[0.0; 3], [4.0, 10.0, 2.0]]);
        let corners = triangles(&level).concat();
        assert!(corners.contains(&[4.0, 10.0, 0.0]) && corners.contains(&[0.0, 2.0, 2.0]));
        assert_eq!(floor_area(&level), 8.0);
    }
}

#[test]
fn sixteen_bits_are_all_kept() {
    let image = ImageBuffer::<Luma<u16>, _>::from_raw(2, 2, vec![1000, 1000, 1000, 1001]).unwrap();
    let level = read(image, &LevelSettings::default().with_height_range(65_535.0)).unwrap();
    check_bounds(&level, [[0.0, 1000.0, 0.0], [1.0, 1001.0, 1.0]]);
}

#[test]
fn a_size_or_a_setting_that_cannot_work_is_refused() {
    let settings = LevelSettings::default();
    let error = read(GrayImage::new(9, 1), &settings).unwrap_err();
    assert_eq!(error.to_string(), "a height map has at least 2 × 2 pixels, not 9 × 1");
    let error = parse_level(b"P5 9000 9000 255 ", LevelFormat::HeightMap, &settings).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
    for settings in [settings.clone().with_scale(-1.0), settings.with_height_range(f32::NAN)] {
        let error = read(GrayImage::new(2, 2), &settings).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidValue);
    }
}
