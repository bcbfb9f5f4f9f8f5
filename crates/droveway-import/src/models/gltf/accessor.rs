//! Typed reads from buffers: packed or interleaved, whole or sparse, floats or quantised.

use std::array::from_fn;

use super::buffers::Asset;
use super::schema::{self, entry};
use crate::error::{Error, quoted};

/// How many elements an accessor that sets a size may leave unstored.
const MAX_UNSTORED: u32 = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn new(code: u32) -> Result<Self, Error> {
        match code {
            5120 => Ok(Self::I8),
            5121 => Ok(Self::U8),
            5122 => Ok(Self::I16),
            5123 => Ok(Self::U16),
            5125 => Ok(Self::U32),
            5126 => Ok(Self::F32),
            _ => Err(Error::malformed(format!("{code} is no component type"))),
        }
    }

    /// Its bytes, and the value that stands for 1 when it is normalised.
    fn size_and_unit(self) -> (usize, f64) {
        match self {
            Self::I8 => (1, i8::MAX.into()),
            Self::U8 => (1, u8::MAX.into()),
            Self::I16 => (2, i16::MAX.into()),
            Self::U16 => (2, u16::MAX.into()),
            Self::U32 => (4, u32::MAX.into()),
            Self::F32 => (4, 1.0),
        }
    }

    /// The value at a place in `bytes`, which is counted in components.
    #[inline]
    fn read(self, bytes: &[u8], place: usize) -> f64 {
        match self {
            Self::I8 => bytes[place].cast_signed().into(),
            Self::U8 => bytes[place].into(),
            Self::I16 => i16::from_le_bytes(bytes.as_chunks().0[place]).into(),
            Self::U16 => u16::from_le_bytes(bytes.as_chunks().0[place]).into(),
            Self::U32 => u32::from_le_bytes(bytes.as_chunks().0[place]).into(),
            Self::F32 => f32::from_le_bytes(bytes.as_chunks().0[place]).into(),
        }
    }
}

/// Elements of `N` components, all of which are known to lie within `bytes`.
struct Elements<'a, const N: usize> {
    bytes: &'a [u8],
    stride: usize,
    count: u32,
    component: Component,
}

impl<'a, const N: usize> Elements<'a, N> {
    fn new(
        asset: &'a Asset<'_>,
        view: usize,
        offset: u64,
        count: u32,
        component: Component,
    ) -> Result<Self, Error> {
        let ((bytes, stride), size) = (asset.view(view)?, N * component.size_and_unit().0);
        let stride = stride.unwrap_or(size);
        let length = count.checked_sub(1).map_or(0, |it| it as u64 * stride as u64 + size as u64);
        if stride < size || offset.saturating_add(length) > bytes.len() as u64 {
            let message = format!("{count} elements do not fit in buffer view {view}");
            return Err(Error::malformed(message));
        }
        Ok(Self { bytes: &bytes[offset as usize..], stride, count, component })
    }

    #[inline]
    fn get(&self, index: u32) -> [f64; N] {
        let bytes = &self.bytes[index as usize * self.stride..];
        from_fn(|place| self.component.read(bytes, place))
    }
}

/// Reads an element only when asked, so the count that a file claims allocates nothing.
pub(super) struct Accessor<'a, const N: usize> {
    pub(super) count: u32,
    base: Option<Elements<'a, N>>,
    /// Ascending indices, and the elements that replace those of `base`.
    sparse: Option<(Elements<'a, 1>, Elements<'a, N>)>,
    /// What stands for 1, if it is normalised.
    unit: Option<f64>,
}

impl<'a, const N: usize> Accessor<'a, N> {
    /// An accessor whose count sets the size of something, and so must be backed by data.
    pub(super) fn stored(asset: &'a Asset<'_>, index: usize) -> Result<Self, Error> {
        let accessor = Self::at_least(asset, index, 0)?;
        let stored = accessor.base.as_ref().or(accessor.sparse.as_ref().map(|it| &it.1));
        if stored.is_none_or(|it| accessor.count.saturating_sub(it.count) > MAX_UNSTORED) {
            let message = format!("accessor {index} lacks the data of {} elements", accessor.count);
            return Err(Error::malformed(message));
        }
        Ok(accessor)
    }

    pub(super) fn at_least(asset: &'a Asset<'_>, index: usize, count: u32) -> Result<Self, Error> {
        let accessor = entry(&asset.document.accessors, index, "accessor")?;
        let expected = match N {
            1 => "SCALAR",
            3 => "VEC3",
            4 => "VEC4",
            _ => "MAT4",
        };
        let fault = if accessor.r#type != expected {
            format!("is of type {}, but must be {expected}", quoted(&accessor.r#type))
        } else if accessor.count < count {
            format!("has {} elements, but must have {count}", accessor.count)
        } else {
            return Self::new(asset, accessor);
        };
        Err(Error::malformed(format!("accessor {index} {fault}")))
    }

    fn new(asset: &'a Asset<'_>, accessor: &schema::Accessor) -> Result<Self, Error> {
        let (count, component) = (accessor.count, Component::new(accessor.component_type)?);
        let base = |view| Elements::new(asset, view, accessor.byte_offset, count, component);
        let sparse = |schema::Sparse { count, indices, values }: &schema::Sparse| {
            let kind = Component::new(indices.component_type)?;
            Ok::<_, Error>((
                Elements::new(asset, indices.buffer_view, indices.byte_offset, *count, kind)?,
                Elements::new(asset, values.buffer_view, values.byte_offset, *count, component)?,
            ))
        };
        let is_normalised = accessor.normalized && component != Component::F32;
        Ok(Self {
            count,
            base: accessor.buffer_view.map(base).transpose()?,
            sparse: accessor.sparse.as_ref().map(sparse).transpose()?,
            unit: is_normalised.then(|| component.size_and_unit().1),
        })
    }

    /// `index` must be below the count.
    #[inline]
    pub(super) fn get(&self, index: u32) -> [f64; N] {
        let replaced = self.sparse.as_ref().and_then(|(indices, values)| {
            search(indices, index.into()).map(|place| values.get(place))
        });
        let raw = replaced.or_else(|| Some(self.base.as_ref()?.get(index))).unwrap_or([0.0; N]);
        self.unit.map_or(raw, |unit| raw.map(|value| (value / unit).max(-1.0)))
    }
}

fn search(ascending: &Elements<'_, 1>, wanted: f64) -> Option<u32> {
    let (mut low, mut high) = (0, ascending.count);
    while low < high {
        let middle = low.midpoint(high);
        match ascending.get(middle) {
            [found] if found == wanted => return Some(middle),
            [found] if found < wanted => low = middle + 1,
            _ => high = middle,
        }
    }
    None
}
