//! Values whose bytes follow from their type.

use super::{Reader, Writer};
use crate::error::Error;

/// A value that is saved as it is. Reading checks only its form; its owner checks what it means.
pub(crate) trait Record: Sized {
    fn write(&self, out: &mut Writer);
    fn read(from: &mut Reader) -> Result<Self, Error>;
}

/// Makes a struct a [`Record`] of all its fields, in the order given here.
macro_rules! record {
    ($name:ident $(<$generic:ident: $bound:path>)? { $($field:tt),* $(,)? }) => {
        impl $(<$generic: $bound>)? $crate::save::Record for $name $(<$generic>)? {
            fn write(&self, out: &mut $crate::save::Writer) {
                $(out.put(&self.$field);)*
            }

            fn read(from: &mut $crate::save::Reader) -> Result<Self, $crate::Error> {
                Ok(Self { $($field: from.get()?,)* })
            }
        }
    };
}

/// Makes an enum a [`Record`]: the number given here for its variant, and then that one's fields.
macro_rules! variants {
    (
        $name:ident $(<$generic:ident: $bound:path>)? {
            $($number:literal => $variant:ident $(($only:ident))? $({ $($field:ident),* })?,)*
        }
    ) => {
        impl $(<$generic: $bound>)? $crate::save::Record for $name $(<$generic>)? {
            fn write(&self, out: &mut $crate::save::Writer) {
                match self {
                    $(Self::$variant $(($only))? $({ $($field),* })? => {
                        out.put::<u8>(&$number) $(.put($only))? $($(.put($field))*)?;
                    })*
                }
            }

            fn read(from: &mut $crate::save::Reader) -> Result<Self, $crate::Error> {
                match from.number()? {
                    $($number => {
                        $(let $only = from.get()?;)?
                        Ok(Self::$variant $(($only))? $({ $($field: from.get()?),* })?)
                    })*
                    other => Err($crate::save::unreadable(format!(
                        "{other} stands for no {}",
                        stringify!($name)
                    ))),
                }
            }
        }
    };
}

pub(crate) use {record, variants};

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Record for $type {
            fn write(&self, out: &mut Writer) {
                out.number(*self as u64);
            }

            fn read(from: &mut Reader) -> Result<Self, Error> {
                from.narrow()
            }
        }
    )*};
}

whole_numbers!(u8, u32, u64, usize);

impl Record for i32 {
    fn write(&self, out: &mut Writer) {
        out.signed(*self);
    }

    fn read(from: &mut Reader) -> Result<Self, Error> {
        from.signed()
    }
}

impl Record for bool {
    fn write(&self, out: &mut Writer) {
        out.number(*self);
    }

    fn read(from: &mut Reader) -> Result<Self, Error> {
        from.flag()
    }
}

impl Record for f32 {
    fn write(&self, out: &mut Writer) {
        out.floats(&[*self]);
    }

    fn read(from: &mut Reader) -> Result<Self, Error> {
        from.float()
    }
}

impl Record for f64 {
    fn write(&self, out: &mut Writer) {
        out.double(*self);
    }

    fn read(from: &mut Reader) -> Result<Self, Error> {
        from.double()
    }
}

impl Record for () {
    fn write(&self, _: &mut Writer) {}

    fn read(_: &mut Reader) -> Result<Self, Error> {
        Ok(())
    }
}

impl<A: Record, B: Record> Record for (A, B) {
    fn write(&self, out: &mut Writer) {
        out.put(&self.0).put(&self.1);
    }

    fn read(from: &mut Reader) -> Result<Self, Error> {
        Ok((from.get()?, from.get()?))
    }
}

impl<T: Record + Copy, const N: usize> Record for [T; N] {
    fn write(&self, out: &mut Writer) {
        self.iter().for_each(|item| item.write(out));
    }

    fn read(from: &mut Reader) -> Result<Self, Error> {
        let mut items = [from.get()?; N];
        items[1..].iter_mut().try_for_each(|item| from.get().map(|read| *item = read))?;
        Ok(items)
    }
}

impl<T: Record> Record for Option<T> {
    fn write(&self, out: &mut Writer) {
        out.number(self.is_some());
        self.iter().for_each(|item| item.write(out));
    }

    fn read(from: &mut Reader) -> Result<Self, Error> {
        from.flag()?.then(|| from.get()).transpose()
    }
}

impl<T: Record> Record for Vec<T> {
    fn write(&self, out: &mut Writer) {
        out.list(self, T::write);
    }

    fn read(from: &mut Reader) -> Result<Self, Error> {
        from.list(T::read)
    }
}
