//! Structs that start with their size, so that a later release can add fields at their ends.
//!
//! Every type used here begins with a `u32`. Those that are read hold only numbers and pointers, for which all bits
//! are valid: no `bool` and no enum. A new field must not lie in the padding at the end of an older struct.

use super::memory::{check, check_count};
use super::{Failure, Outcome};

const FIRST_FIELD: usize = size_of::<u32>();

unsafe fn size_of_theirs<T>(theirs: *const T, name: &str) -> Outcome<usize> {
    check(theirs.cast::<u32>(), name)?;
    let (size, ours) = (theirs.cast::<u32>().read() as usize, size_of::<T>());
    let remedy = if size == 0 || !size.is_multiple_of(align_of::<T>()) {
        "set it to the struct's `sizeof`".to_owned()
    } else if size > ours {
        format!("this library knows only {ours} bytes of it, so it is older than its header")
    } else {
        return Ok(size);
    };
    Err(Failure::invalid(format!("the `struct_size` of `{name}` is {size}: {remedy}")))
}

/// The fields that the caller's struct lacks have their defaults.
pub(crate) unsafe fn record<T: Copy + Default>(theirs: *const T, name: &str) -> Outcome<T> {
    let (size, mut ours) = (size_of_theirs(theirs, name)?, T::default());
    theirs.cast::<u8>().copy_to_nonoverlapping((&raw mut ours).cast(), size);
    Ok(ours)
}

/// The first one's size is the distance from each to the next.
pub(crate) unsafe fn records<T: Copy + Default>(
    first: *const T,
    count: usize,
    name: &str,
) -> Outcome<Vec<T>> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let stride = size_of_theirs(first, name)?;
    check_count(count, stride, name)?;
    let read = |index: usize| match first.byte_add(index * stride) {
        it if it.cast::<u32>().read() as usize == stride => record(it, name),
        _ => Err(Failure::invalid(format!(
            "`{name}[{index}]` has another `struct_size` than the first"
        ))),
    };
    (0..count).map(read).collect()
}

/// The caller's struct, of which only the fields that it has are written.
pub(crate) struct OutRecord<T> {
    theirs: *mut T,
    size: usize,
}

impl<T: Copy> OutRecord<T> {
    pub(crate) unsafe fn new(theirs: *mut T, name: &str) -> Outcome<Self> {
        Ok(Self { theirs, size: size_of_theirs(theirs, name)? })
    }

    pub(crate) fn set(self, ours: T) -> Outcome {
        let (from, to) = ((&raw const ours).cast::<u8>(), self.theirs.cast::<u8>());
        let length = self.size - FIRST_FIELD;
        unsafe { from.add(FIRST_FIELD).copy_to_nonoverlapping(to.add(FIRST_FIELD), length) };
        Ok(())
    }
}
