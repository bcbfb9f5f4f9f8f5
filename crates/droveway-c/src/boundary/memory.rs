//! The caller's memory: values, lists and text that come in, and results that go out.

use std::ffi::{CStr, c_char};

use super::{DwStatus, Failure, Outcome};

pub(super) fn check<T>(pointer: *const T, name: &str) -> Outcome {
    if pointer.is_null() {
        Err(Failure::new(DwStatus::NullPointer, format!("`{name}` is null")))
    } else if !pointer.is_aligned() {
        Err(Failure::invalid(format!("`{name}` is not aligned to {} bytes", align_of::<T>())))
    } else {
        Ok(())
    }
}

pub(crate) unsafe fn needed<'a, T>(pointer: *const T, name: &str) -> Outcome<&'a T> {
    check(pointer, name).map(|()| &*pointer)
}

pub(crate) unsafe fn optional<'a, T>(pointer: *const T, name: &str) -> Outcome<Option<&'a T>> {
    if pointer.is_null() { Ok(None) } else { needed(pointer, name).map(Some) }
}

/// An empty one may be null.
pub(crate) unsafe fn list<'a, T>(first: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check(first, name)?;
    check_count(count, size_of::<T>(), name)?;
    Ok(std::slice::from_raw_parts(first, count))
}

/// This catches a negative count.
pub(super) fn check_count(count: usize, size: usize, name: &str) -> Outcome {
    if count <= isize::MAX as usize / size {
        return Ok(());
    }
    Err(Failure::new(DwStatus::TooLarge, format!("`{name}` cannot have {count} entries")))
}

pub(crate) unsafe fn text<'a>(start: *const c_char, name: &str) -> Outcome<&'a str> {
    check(start, name)?;
    CStr::from_ptr(start).to_str().map_err(|_| Failure::invalid(format!("`{name}` is not UTF-8")))
}

/// Gives a result that the caller need not want.
pub(crate) unsafe fn put<T>(place: *mut T, value: T) {
    if !place.is_null() {
        place.write_unaligned(value);
    }
}

/// The place for a result. It is checked before the work, so that a refusal changes nothing.
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    pub(crate) unsafe fn new(place: *mut T, name: &str) -> Outcome<Self> {
        check(place, name).map(|()| Self(place))
    }

    pub(crate) fn set(self, value: T) -> Outcome {
        unsafe { self.0.write(value) };
        Ok(())
    }
}

impl<T> Out<*mut T> {
    pub(crate) fn hand_over(self, content: T) -> Outcome {
        self.set(Box::into_raw(Box::new(content)))
    }
}

/// The place for a list of results, and for their count.
pub(crate) struct Buffer<T> {
    first: *mut T,
    capacity: usize,
    count: *mut usize,
    name: &'static str,
}

impl<T> Buffer<T> {
    pub(crate) unsafe fn new(
        first: *mut T,
        capacity: usize,
        count: *mut usize,
        name: &'static str,
    ) -> Outcome<Self> {
        if capacity > 0 {
            check(first, name)?;
        }
        Ok(Self { first, capacity, count, name })
    }

    /// Tells the caller how many there are, and refuses if they do not fit.
    pub(crate) fn reserve(&self, count: usize) -> Outcome {
        unsafe { put(self.count, count) };
        let Self { capacity, name, .. } = *self;
        if count <= capacity {
            return Ok(());
        }
        let message = format!("`{name}` has room for {capacity}, and {count} are needed");
        Err(Failure::new(DwStatus::ShortBuffer, message))
    }

    /// Writes the first `count` items, or none.
    pub(crate) fn fill(self, count: usize, items: impl IntoIterator<Item = T>) -> Outcome {
        self.reserve(count)?;
        for (index, item) in items.into_iter().take(count).enumerate() {
            unsafe { self.first.add(index).write(item) };
        }
        Ok(())
    }

    /// Its first `count` entries, which are `N` floats each, for a writer that takes them in any order.
    pub(crate) unsafe fn floats<'a, const N: usize>(
        self,
        count: usize,
    ) -> Outcome<&'a mut [[f32; N]]> {
        const {
            assert!(size_of::<T>() == size_of::<[f32; N]>() && align_of::<T>() == align_of::<f32>())
        };
        self.reserve(count)?;
        if count == 0 {
            return Ok(&mut []);
        }
        // The caller's memory may never have been written.
        self.first.write_bytes(0, count);
        Ok(std::slice::from_raw_parts_mut(self.first.cast(), count))
    }

    pub(crate) fn fill_from(self, items: &[impl Copy + Into<T>]) -> Outcome {
        self.fill(items.len(), items.iter().map(|&it| it.into()))
    }
}

impl Buffer<c_char> {
    /// Each with a newline after it, and a NUL after all.
    pub(crate) fn fill_lines(self, lines: impl Iterator<Item = impl AsRef<str>>) -> Outcome {
        let text: String = lines.map(|it| it.as_ref().replace(['\n', '\0'], " ") + "\n").collect();
        self.fill(text.len() + 1, text.bytes().chain([0]).map(|it| it as c_char))
    }
}
