use std::fmt;
use std::str::FromStr;

use crate::text::is_invisible;

/// No 0, 1, I, L or O, which are mistaken for each other.
const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const LENGTH: usize = 6;

/// What is wrong with a typed code, link or server.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    /// Too short or too long.
    #[error("a room code has 6 letters and digits, such as ANT234")]
    CodeLength,
    /// Holds the character that no code has.
    #[error("a room code never contains `{0}`; check it with the host")]
    CodeLetter(char),
    /// A link without its `#` part.
    #[error("that link has no room code; it should end like #ANT234")]
    NoCode,
    /// No address can be made of it.
    #[error("that is not a server address; it should look like example.org:3536")]
    Server,
}

/// Six characters that name a room on a server. Parsing forgives case, spaces and dashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoomCode([u8; LENGTH]);

impl RoomCode {
    /// From the system's randomness.
    pub fn random() -> Self {
        let bits = uuid::Uuid::new_v4().into_bytes();
        // The bytes at each end of a version 4 UUID are wholly random.
        let pick = |index: usize| usize::from(bits[index]) << 8 | usize::from(bits[15 - index]);
        Self(std::array::from_fn(|index| ALPHABET[pick(index) % ALPHABET.len()]))
    }
}

impl FromStr for RoomCode {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        let is_dash = |letter: char| matches!(letter, '\u{2010}'..='\u{2015}' | '\u{2212}' | 'ー');
        let letters: Vec<char> = unwrap_typed(typed)
            .chars()
            .filter(|&letter| !letter.is_ascii_punctuation() && !is_dash(letter))
            .map(|letter| letter.to_ascii_uppercase())
            .collect();
        let letters: [char; LENGTH] = letters.try_into().map_err(|_| AddressError::CodeLength)?;
        match letters.iter().find(|&&letter| !letter.is_ascii() || !ALPHABET.contains(&(letter as u8))) {
            Some(&stranger) => Err(AddressError::CodeLetter(stranger)),
            None => Ok(Self(letters.map(|letter| letter as u8))),
        }
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&String::from_utf8_lossy(&self.0))
    }
}

/// Undoes what keyboards and chat programs do to pasted text: full-width forms, invisible
/// characters, and the quotes, brackets and full stops around it.
pub(crate) fn unwrap_typed(typed: &str) -> String {
    let narrow = |letter: char| match letter {
        '\u{ff01}'..='\u{ff5e}' => char::from((letter as u32 - 0xfee0) as u8),
        _ => letter,
    };
    let plain: String =
        typed.chars().take(2000).filter(|&letter| !is_invisible(letter)).map(narrow).collect();
    let is_wrapping = |letter: char| "\"'`<>().,;!?*‘’“”„«»「」。".contains(letter);
    let plain = plain.trim_matches(is_wrapping);
    // Square brackets stay when they hold an IPv6 address.
    match (plain.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')), plain.strip_suffix(']')) {
        (Some(inner), _) if inner.parse::<std::net::Ipv6Addr>().is_err() => inner.to_owned(),
        (None, Some(rest)) if rest.matches('[').count() == rest.matches(']').count() => rest.to_owned(),
        _ => plain.to_owned(),
    }
}
