//! The values of flags: numbers, points, boxes and areas.

type Parsed<T> = Result<T, String>;

pub fn finite(text: &str) -> Parsed<f32> {
    let number = text.trim().parse().ok().filter(|number: &f32| number.is_finite());
    number.ok_or_else(|| "expected a finite number".to_owned())
}

/// Exactly `N` finite numbers, parted by commas.
pub fn numbers<const N: usize>(text: &str) -> Option<[f32; N]> {
    text.split(',').map(finite).collect::<Parsed<Vec<f32>>>().ok()?.try_into().ok()
}

/// Two opposite corners, as the least and the greatest.
pub fn corners(text: &str) -> Parsed<[[f32; 3]; 2]> {
    let ends = text.split_once(':').and_then(|(a, b)| numbers::<3>(a).zip(numbers::<3>(b)));
    let (a, b) = ends.ok_or("a box is two opposite corners, such as -10,0,-10:10,5,10")?;
    Ok([f32::min, f32::max].map(|pick| [0, 1, 2].map(|i| pick(a[i], b[i]))))
}

pub fn area(text: &str) -> Parsed<u8> {
    let area = text.trim().parse().ok().filter(|&area| area < 32);
    area.ok_or_else(|| "an area is a whole number from 0 to 31".to_owned())
}

pub fn area_cost(text: &str) -> Parsed<(u8, f32)> {
    let (left, right) = text.split_once('=').ok_or("expected AREA=COST, such as 3=2.5")?;
    Ok((area(left)?, finite(right)?))
}

pub fn marking(text: &str) -> Parsed<(String, u8)> {
    let (left, right) = text.rsplit_once('=').ok_or("expected NAME=AREA, such as pond=3")?;
    Ok((left.to_owned(), area(right)?))
}

pub fn tile(text: &str) -> Parsed<[i32; 2]> {
    let whole = |part: &str| part.trim().parse().ok();
    let position = text.split_once(',').and_then(|(x, z)| Some([whole(x)?, whole(z)?]));
    position.ok_or_else(|| "a tile is two whole numbers, such as -1,3".to_owned())
}
