//! All that stands between a caller's raw values and safe Rust. The macros name the argument in each error.

mod handle;
mod memory;
mod record;
mod status;

pub(crate) use self::handle::{Locked, copy, destroy};
pub(crate) use self::memory::{Buffer, Out, list, needed, optional, put, text};
pub(crate) use self::record::{OutRecord, record, records};
pub(crate) use self::status::{DwStatus, Failure, Outcome, call};

/// What a handle holds, for reading. Other threads may read it meanwhile.
macro_rules! shared {
    ($handle:ident) => {
        crate::boundary::needed($handle, stringify!($handle))?.0.read()?
    };
}

/// What a handle holds, for changing.
macro_rules! exclusive {
    ($handle:ident) => {
        crate::boundary::needed($handle, stringify!($handle))?.0.write()?
    };
}

/// Where a result must go.
macro_rules! out {
    ($pointer:ident) => {
        crate::boundary::Out::new($pointer, stringify!($pointer))?
    };
}

/// The same for a struct that starts with its size.
macro_rules! out_record {
    ($pointer:ident) => {
        crate::boundary::OutRecord::new($pointer, stringify!($pointer))?
    };
}

/// A struct that starts with its size. Without `or default` it must not be null.
macro_rules! record {
    ($pointer:expr) => {
        crate::boundary::record($pointer, stringify!($pointer))?
    };
    ($pointer:ident or default) => {
        if $pointer.is_null() { Default::default() } else { record!($pointer) }
    };
}

macro_rules! list {
    ($pointer:expr, $count:expr) => {
        crate::boundary::list($pointer, $count, stringify!($pointer))?
    };
}

macro_rules! text {
    ($pointer:expr) => {
        crate::boundary::text($pointer, stringify!($pointer))?
    };
}

macro_rules! buffer {
    ($pointer:ident, $capacity:ident, $count:ident) => {
        crate::boundary::Buffer::new($pointer, $capacity, $count, stringify!($pointer))?
    };
}

/// Gives an enum `pick`, which checks a caller's number. With `= Twin`, it turns into that and back too.
macro_rules! choices {
    ($ours:ident: $($variant:ident),*) => {
        impl $ours {
            pub(crate) fn pick(number: u32) -> crate::boundary::Outcome<Self> {
                let refusal = || format!("{number} is no {}", stringify!($ours));
                let found = [$(Self::$variant),*].into_iter().find(|&it| it as u32 == number);
                found.ok_or_else(|| crate::boundary::Failure::invalid(refusal()))
            }
        }
    };
    ($ours:ident = $twin:ident: $($variant:ident),*) => {
        choices!($ours: $($variant),*);
        mirrors!($ours = $twin: $($variant),*);

        impl From<$ours> for $twin {
            fn from(ours: $ours) -> Self {
                match ours { $($ours::$variant => Self::$variant,)* }
            }
        }
    };
}

/// Makes an enum from its twin in the library, whose variants may have fields.
macro_rules! mirrors {
    ($ours:ident = $twin:ident: $($variant:ident),*) => {
        impl From<$twin> for $ours {
            fn from(twin: $twin) -> Self {
                match twin {
                    $($twin::$variant { .. } => Self::$variant,)*
                    _ => unreachable!("C has no name for {twin:?}"),
                }
            }
        }
    };
}
