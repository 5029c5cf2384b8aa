use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use url::{Host, Url};

use crate::code::unwrap_typed;
use crate::{AddressError, RoomCode};

/// Of the signalling server.
pub const DEFAULT_PORT: u16 = 3536;

/// Where a signalling server is: an `http` or `https` URL that ends in a slash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerAddress(Url);

impl ServerAddress {
    /// It is `https`.
    pub fn is_secure(&self) -> bool {
        self.0.scheme() == "https"
    }

    /// Only this machine can use the address.
    pub fn is_loopback(&self) -> bool {
        self.0.host() == Some(Host::Domain("localhost")) || self.ip().is_some_and(|ip| ip.is_loopback())
    }

    /// Only this machine or its network can use the address.
    pub fn is_private(&self) -> bool {
        self.is_loopback()
            || match self.ip() {
                Some(IpAddr::V4(ip)) => {
                    ip.is_private() || ip.is_link_local() || matches!(ip.octets(), [100, 64..128, ..])
                }
                Some(IpAddr::V6(ip)) => ip.is_unique_local() || ip.is_unicast_link_local(),
                None => self.0.domain().is_some_and(|name| name.ends_with(".local") || !name.contains('.')),
            }
    }

    /// What typed text may mean, the likeliest first. With no scheme, a tunnel's name means `https`
    /// and a forwarded port plain HTTP, and only trying them tells.
    pub fn readings(typed: &str) -> Result<Vec<Self>, AddressError> {
        let (plain, text) = (typed.parse::<Self>()?, unwrap_typed(typed));
        if text.contains("://") {
            return Ok(vec![plain]);
        }
        let mut readings =
            vec![format!("https://{text}").parse()?, plain.clone(), format!("http://{text}").parse()?];
        if plain.ip().is_some() || plain.is_private() {
            readings.rotate_left(1);
        }
        readings.dedup();
        Ok(readings)
    }

    /// Where to ask about a room.
    pub fn room_url(&self, code: RoomCode) -> String {
        format!("{}rooms/{code}", self.0)
    }

    /// Where to enter a room. `create` opens it if nobody is there.
    pub fn socket_url(&self, code: RoomCode, name: &str, create: bool) -> String {
        let query = url::form_urlencoded::Serializer::new(String::new())
            .append_pair("create", &create.to_string())
            .append_pair("name", name)
            .finish();
        format!("{}/ws?{query}", self.room_url(code).replacen("http", "ws", 1))
    }

    fn ip(&self) -> Option<IpAddr> {
        match self.0.host()? {
            Host::Ipv4(ip) => Some(ip.into()),
            Host::Ipv6(ip) => Some(ip.into()),
            Host::Domain(_) => None,
        }
    }

    fn from_url(mut url: Url) -> Self {
        // "Any address" is for listening. Nobody can connect to it, so no invite may carry it.
        if Self(url.clone()).ip().is_some_and(|ip| ip.is_unspecified()) {
            url.set_ip_host([127, 0, 0, 1].into()).ok();
        }
        let folder = url.path().trim_end_matches("index.html").trim_end_matches('/').to_owned();
        url.set_path(&format!("{folder}/"));
        url.set_query(None);
        url.set_fragment(None);
        Self(url)
    }
}

/// Without a scheme it is plain HTTP, on Antics' own port unless it names one.
fn parse_url(typed: &str) -> Result<Url, AddressError> {
    let (scheme, rest) = match typed.split_once("://").filter(|(scheme, _)| !scheme.contains(['/', '?'])) {
        Some((scheme, rest)) => (Some(scheme.to_ascii_lowercase()), rest),
        None => (None, typed),
    };
    let web_scheme = match scheme.as_deref() {
        None | Some("http" | "ws") => "http",
        Some("https" | "wss") => "https",
        Some(_) => return Err(AddressError::Server),
    };
    let authority = rest.split(['/', '\\', '?', '#']).next().unwrap_or_default();
    // The download has no tables for international host names. Their `xn--` form works.
    if authority.is_empty() || !authority.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'%') {
        return Err(AddressError::Server);
    }
    let mut url = Url::parse(&format!("{web_scheme}://{rest}")).map_err(|_| AddressError::Server)?;
    if scheme.is_none() && url.port().is_none() && !authority.ends_with(":80") {
        url.set_port(Some(DEFAULT_PORT)).map_err(|()| AddressError::Server)?;
    }
    Ok(url)
}

impl FromStr for ServerAddress {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        parse_url(&unwrap_typed(typed)).map(Self::from_url)
    }
}

impl From<SocketAddr> for ServerAddress {
    fn from(address: SocketAddr) -> Self {
        // Rebuilt, to drop an IPv6 scope that no URL can hold.
        let address = SocketAddr::new(address.ip(), address.port());
        Self::from_url(
            Url::parse(&format!("http://{address}")).expect("a socket address is a valid authority"),
        )
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A room code, and its server unless the code came alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// `None` for a code alone.
    pub server: Option<ServerAddress>,
    /// The room on that server.
    pub code: RoomCode,
}

impl Invite {
    /// The link to a room. `page` is where the browser client is, if not on the server itself.
    pub fn link(page: &ServerAddress, server: &ServerAddress, code: RoomCode) -> String {
        let mut url = page.0.clone();
        if page != server {
            url.query_pairs_mut().append_pair("server", server.0.as_str());
        }
        format!("{url}#{code}")
    }
}

/// The one whole link in a pasted message.
fn sole_link(message: &str) -> Option<&str> {
    let has_code =
        |word: &str| word.rsplit_once('#').is_some_and(|(_, code)| code.parse::<RoomCode>().is_ok());
    let mut links = message.split_whitespace().filter(|word| word.contains("://") && has_code(word));
    links.next().filter(|_| links.next().is_none())
}

impl FromStr for Invite {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        let typed = unwrap_typed(sole_link(typed).unwrap_or(typed));
        let (address, code) = match typed.rsplit_once('#').or_else(|| typed.rsplit_once("%23")) {
            Some(parts) => parts,
            None if typed.contains(['/', ':', '.']) => return Err(AddressError::NoCode),
            None => ("", typed.as_str()),
        };
        // Some programs put their tracking parameters after the fragment.
        let code = code.split(['?', '&']).next().unwrap_or_default().parse()?;
        if address.is_empty() {
            return Ok(Self { server: None, code });
        }
        // Of two links, this would be the first one's server with the second one's code.
        if address.contains('#') && address.matches("://").count() > 1 {
            return Err(AddressError::Server);
        }
        let url = parse_url(address)?;
        let server = match url.query_pairs().find(|(key, _)| key == "server") {
            Some((_, other)) => other.parse()?,
            None => ServerAddress::from_url(url.clone()),
        };
        Ok(Self { server: Some(server), code })
    }
}
