//! How a call ends: a status for the caller, and a message for a person.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call ended. One that fails has changed nothing, and `dw_error_message` says why.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DwStatus {
    /// It worked. "No path" is not a failure.
    Ok,
    /// A number is not finite or is out of its range, or arguments contradict each other.
    InvalidValue,
    /// The request is larger than a stated limit.
    TooLarge,
    /// A cell or a point that must be on the map is not.
    OffSurface,
    /// What the id named was removed, or there never was such a one.
    StaleId,
    /// A bake found no floor that a body can stand on.
    NothingWalkable,
    /// A bake was cancelled.
    Cancelled,
    /// Saved bytes or a level file are damaged, or of a kind that is not read.
    Unreadable,
    /// The system refused: a file is missing, or a thread cannot be started.
    Io,
    /// A pointer that is needed is null.
    NullPointer,
    /// A buffer is too short. The count that it needs was given all the same.
    ShortBuffer,
    /// There is nothing of that name.
    NotFound,
    /// A fault in Droveway. A handle that the call was changing can only be destroyed.
    Internal,
}

pub(crate) struct Failure {
    status: DwStatus,
    message: String,
}

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    #[cold]
    pub(crate) fn new(status: DwStatus, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(DwStatus::InvalidValue, message)
    }

    fn of_panic(payload: &(dyn Any + Send)) -> Self {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let cause = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Self::new(DwStatus::Internal, format!("a fault in Droveway: {cause}"))
    }
}

impl From<droveway::Error> for Failure {
    fn from(error: droveway::Error) -> Self {
        use droveway::ErrorKind;
        let status = match error.kind() {
            ErrorKind::TooLarge => DwStatus::TooLarge,
            ErrorKind::OffSurface => DwStatus::OffSurface,
            ErrorKind::StaleId => DwStatus::StaleId,
            ErrorKind::NothingWalkable => DwStatus::NothingWalkable,
            ErrorKind::Cancelled => DwStatus::Cancelled,
            ErrorKind::Unreadable => DwStatus::Unreadable,
            _ => DwStatus::InvalidValue,
        };
        Self::new(status, error.to_string())
    }
}

impl From<droveway_import::Error> for Failure {
    fn from(error: droveway_import::Error) -> Self {
        use droveway_import::ErrorKind;
        let status = match error.kind() {
            ErrorKind::Io => DwStatus::Io,
            ErrorKind::TooLarge => DwStatus::TooLarge,
            ErrorKind::InvalidValue => DwStatus::InvalidValue,
            _ => DwStatus::Unreadable,
        };
        Self::new(status, error.help().map_or(error.to_string(), |help| format!("{error}; {help}")))
    }
}

thread_local! {
    static MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// The body of every function. It runs on the caller's thread alone, unless it asks for a pool.
pub(crate) fn call(work: impl FnOnce() -> Outcome) -> DwStatus {
    let outcome = catch_unwind(AssertUnwindSafe(|| droveway::internal::alone(work)));
    let Err(failure) = outcome.unwrap_or_else(|payload| Err(Failure::of_panic(&*payload))) else {
        return DwStatus::Ok;
    };
    // A thread that is ending has nowhere to keep it.
    _ = MESSAGE.try_with(|it| it.replace(failure.message.replace('\0', "\\0")));
    failure.status
}

/// Why the last call that failed on this thread did so, in UTF-8. It is never null, and lasts until the next
/// failure on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn dw_error_message() -> *const c_char {
    let ended = |message: &RefCell<String>| {
        let mut message = message.borrow_mut();
        if !message.ends_with('\0') {
            message.push('\0');
        }
        message.as_ptr().cast()
    };
    MESSAGE.try_with(ended).unwrap_or(c"".as_ptr())
}

/// The library's version, such as "1.2.3". Only equal versions promise equal bits.
#[unsafe(no_mangle)]
pub extern "C" fn dw_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::boundary::Locked;

    fn message() -> String {
        unsafe { CStr::from_ptr(dw_error_message()) }.to_str().unwrap().to_owned()
    }

    #[test]
    fn a_panic_becomes_a_status_and_spoils_only_what_was_being_changed() {
        let (read, changed) = (Locked::new(1), Locked::new(2));
        let status = call(|| {
            let (read, changed) = (read.read()?, changed.write()?);
            panic!("{read} and {changed}")
        });
        assert_eq!((status, &*message()), (DwStatus::Internal, "a fault in Droveway: 1 and 2"));
        assert_eq!(call(|| read.write().map(drop)), DwStatus::Ok);
        assert_eq!(call(|| changed.read().map(drop)), DwStatus::Internal);
    }

    #[test]
    fn a_message_is_whole_and_belongs_to_its_thread() {
        call(|| Err(Failure::invalid("a\0b")));
        assert_eq!(std::thread::spawn(message).join().unwrap(), "");
        assert_eq!([message(), message()], ["a\\0b", "a\\0b"]);
    }
}
