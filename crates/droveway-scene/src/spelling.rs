//! Values that mean the same however they are spelled: `100.0` and `1e2` are 100, and `"Z"` is `"z"`.

use std::collections::BTreeMap;

use toml::de::{DeTable, DeValue};

/// The keys whose value is one of a few words.
const CHOICES: [&str; 9] = [
    "movement",
    "patrol_mode",
    "plane",
    "preset",
    "rule",
    "step_costs",
    "units",
    "unreachable",
    "up",
];
/// Up to here an `f64` holds every whole number.
const EXACT: f64 = (1_u64 << 53) as f64;

/// The digits of whole numbers. A parsed integer borrows its text, so they must outlive the scene.
pub(crate) type Digits = BTreeMap<i64, String>;

pub(crate) fn respell<'a>(table: &mut DeTable<'a>, digits: &'a mut Digits) {
    visit_table(table, &mut |_, value| {
        digits.extend(whole(value).map(|number| (number, number.to_string())));
    });
    let digits = &*digits;
    visit_table(table, &mut |key, value| {
        if let Some(Ok(integer)) = whole(value).map(|number| DeValue::parse(&digits[&number])) {
            *value = integer.into_inner();
        } else if let DeValue::String(word) = value
            && CHOICES.contains(&key)
        {
            word.to_mut().make_ascii_lowercase();
        }
    });
}

/// What a float is as an integer, which every key that takes a float takes too.
fn whole(value: &DeValue<'_>) -> Option<i64> {
    let number: f64 = value.as_float()?.as_str().parse().ok()?;
    (number.fract() == 0.0 && (0.0..EXACT).contains(&number)).then_some(number as i64)
}

fn visit_table<'a>(table: &mut DeTable<'a>, visit: &mut impl FnMut(&str, &mut DeValue<'a>)) {
    table.iter_mut().for_each(|(key, value)| visit_value(key.get_ref(), value.get_mut(), visit));
}

fn visit_value<'a>(
    key: &str,
    value: &mut DeValue<'a>,
    visit: &mut impl FnMut(&str, &mut DeValue<'a>),
) {
    match value {
        DeValue::Table(table) => visit_table(table, visit),
        DeValue::Array(list) => {
            list.iter_mut().for_each(|it| visit_value(key, it.get_mut(), visit))
        }
        _ => visit(key, value),
    }
}
