//! What the events of agents and of flocks share: when each applies, and when one is passed over.

use droveway::ErrorKind;

use crate::error::Fault;
use crate::spanned::Spanned;
use crate::values::{Key, not_negative};

/// Events in the order in which they apply, each with the step that it comes before.
pub(crate) fn in_order<K>(
    events: &[Spanned<K>],
    time: fn(&K) -> &Key<f64>,
    rate: f64,
) -> Result<impl Iterator<Item = (u64, &Spanned<K>)>, Fault> {
    let mut timed = Vec::new();
    for event in events {
        timed.push((not_negative("time", time(event.get_ref()), 0.0)?, event));
    }
    timed.sort_by(|a, b| a.0.total_cmp(&b.0));
    // 1.1 × 60 is a hair over 66 in floating point, but step 66 starts at 1.1.
    Ok(timed
        .into_iter()
        .map(move |(time, event)| ((time * rate * (1.0 - 1e-12)).ceil() as u64, event)))
}

/// For the outcome of an event. Only after an edit can that name something which is no longer there.
pub(crate) fn unless_gone(outcome: Result<(), droveway::Error>) -> Result<(), droveway::Error> {
    outcome.or_else(|error| if error.kind() == ErrorKind::StaleId { Ok(()) } else { Err(error) })
}
