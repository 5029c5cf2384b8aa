//! Lists with a limit. An item can take one byte on the wire and a hundred in memory.

use std::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

struct Bounded<T, const LIMIT: usize>(PhantomData<T>);

impl<'de, T: Deserialize<'de>, const LIMIT: usize> Visitor<'de> for Bounded<T, LIMIT> {
    type Value = Vec<T>;

    fn expecting(&self, output: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(output, "at most {LIMIT} items")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if list.len() == LIMIT {
                return Err(Error::invalid_length(LIMIT + 1, &self));
            }
            list.push(item);
        }
        Ok(list)
    }
}

/// For `deserialize_with`.
pub(crate) fn at_most<'de, D: Deserializer<'de>, T: Deserialize<'de>, const LIMIT: usize>(
    input: D,
) -> Result<Vec<T>, D::Error> {
    input.deserialize_seq(Bounded::<T, LIMIT>(PhantomData))
}
