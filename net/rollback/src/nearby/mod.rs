//! Rooms on the local network, by multicast DNS. A host [announces](crate::Plan::announces) one, and a
//! [`Search`] finds it.

mod announcement;
mod record;
mod search;

pub(crate) use announcement::{Announcement, Place};
pub use record::NearbyRoom;
pub use search::{MAX_ROOMS, Search};

/// Every game shares it. The record says which game it is.
const SERVICE: &str = "_antics._tcp.local.";
