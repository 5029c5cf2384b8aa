//! What the server says about a room over HTTP, before a client builds its socket.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]

/// The answer to `GET /rooms/CODE`.
pub struct RoomInfo {
    /// Someone is connected to it.
    pub exists: bool,
    /// The server takes no more connections to this room.
    pub crowded: bool,
    /// Who is connected, so that a failure to reach them can name them.
    pub names: Vec<String>,
    /// The same for every member.
    pub ice: Vec<IceServer>,
    /// Whether the invite opens in a browser.
    pub site: SiteState,
}

/// Whether the invite link opens in a browser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SiteState {
    /// It does.
    Ready,
    /// It will, and the page waits until then.
    Building,
    /// The server has no browser client.
    #[default]
    Missing,
}

/// A STUN or TURN server, written `stun:host:port` or `turn:user:password@host:port`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct IceServer {
    /// Without the login.
    pub url: String,
    /// A user name and password. TURN always has them.
    pub login: Option<(String, String)>,
}

impl FromStr for IceServer {
    type Err = String;

    /// Strict, because WebRTC stacks panic or throw on a URL that they dislike.
    fn from_str(text: &str) -> Result<Self, String> {
        let refuse = || format!("`{text}` should look like stun:HOST:PORT or turn:USER:PASSWORD@HOST:PORT");
        let (scheme, rest) = text.trim().split_once(':').ok_or_else(refuse)?;
        let rest = rest.trim_start_matches("//");
        let (login, address) = match (scheme, rest.rsplit_once('@')) {
            ("stun", None) => (None, rest),
            ("turn" | "turns", Some((login, address))) => {
                (Some(split_login(login).ok_or_else(refuse)?), address)
            }
            _ => return Err(refuse()),
        };
        let authority = match address.split_once('?') {
            Some((authority, "transport=udp" | "transport=tcp")) if login.is_some() => authority,
            Some(_) => return Err(refuse()),
            None => address,
        };
        let is_plain =
            authority.chars().all(|letter| letter.is_ascii_alphanumeric() || "-.:[]".contains(letter));
        let parsed = url::Url::parse(&format!("http://{authority}"));
        if text.len() > 500
            || !is_plain
            || authority.ends_with(':')
            || !parsed.is_ok_and(|url| url.port() != Some(0))
        {
            return Err(refuse());
        }
        Ok(Self { url: format!("{scheme}:{address}"), login })
    }
}

/// The first colon ends the user name, unless the name begins with the Unix time at which it expires,
/// as TURN's REST scheme has it. Any other colon in a name is written `%3A`.
fn split_login(login: &str) -> Option<(String, String)> {
    let (first, rest) = login.split_once(':')?;
    let is_expiry = first.len() == 10 && first.bytes().all(|byte| byte.is_ascii_digit());
    let (user, password) = if is_expiry { login.rsplit_once(':')? } else { (first, rest) };
    (!user.is_empty() && !password.is_empty())
        .then(|| (user.replace("%3A", ":").replace("%3a", ":"), password.into()))
}

impl TryFrom<String> for IceServer {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<IceServer> for String {
    fn from(server: IceServer) -> Self {
        let Some((user, password)) = server.login else { return server.url };
        let mut login = format!("{user}:{password}");
        if split_login(&login).is_none_or(|(read, _)| read != user) {
            login = format!("{}:{password}", user.replace(':', "%3A"));
        }
        server.url.replacen(':', &format!(":{login}@"), 1)
    }
}

/// One `--ice` flag: a server, or `none`.
#[derive(Clone, Debug)]
pub struct IceChoice(Option<IceServer>);

impl IceChoice {
    /// The servers that the flags ask for, or `None` if there were no flags.
    pub fn resolve(choices: &[Self]) -> Option<Vec<IceServer>> {
        let servers: Option<Vec<_>> = choices.iter().map(|choice| choice.0.clone()).collect();
        (!choices.is_empty()).then(|| servers.unwrap_or_default())
    }
}

impl FromStr for IceChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("none") { Ok(Self(None)) } else { text.parse().map(Some).map(Self) }
    }
}
