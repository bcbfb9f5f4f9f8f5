//! Copies that reuse the memory of what they overwrite, so that a rewind allocates nothing.

/// Implements `Clone` for a struct, given all its fields. Unlike a derived one, its `clone_from` is that
/// of each field.
macro_rules! clone_in_place {
    ($name:ident $(<$generic:ident: $bound:path>)? { $($field:ident),* $(,)? }) => {
        impl $(<$generic: $bound>)? Clone for $name $(<$generic>)? {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field),)* }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(Clone::clone_from(&mut self.$field, &source.$field);)*
            }
        }
    };
}

pub(crate) use clone_in_place;
