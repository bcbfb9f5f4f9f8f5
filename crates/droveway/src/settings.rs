//! The macro that gives every settings struct the same shape.

/// Declares a `#[non_exhaustive]` struct with public fields, a `Default`, and a chainable setter
/// for each field: `name, with_name: Type = default`. After `with_name(into)` the setter takes whatever
/// converts to the type, so that an option needs no `Some`.
macro_rules! settings {
    (@given $type:ty) => { $type };
    (@given $type:ty, $into:ident) => { impl Into<$type> };
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[$doc:meta])* $field:ident, $setter:ident $(($into:ident))?: $type:ty = $default:expr,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            $(
                #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
                #[must_use]
                pub fn $setter(mut self, $field: settings!(@given $type $(, $into)?)) -> Self {
                    self.$field = $field $(.$into())?;
                    self
                }
            )*
        }
    };
}

pub(crate) use settings;
