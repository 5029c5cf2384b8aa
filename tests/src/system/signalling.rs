//! A bare client of the signalling server.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::Value;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, HandshakeError, WebSocket};
use uuid::Uuid;

pub struct Guest {
    pub id: Uuid,
    pub socket: WebSocket<TcpStream>,
}

impl Guest {
    /// A refusal is its HTTP status.
    pub fn enter(address: &str, code: &str, create: bool) -> Result<Self, u16> {
        let (url, config) = (
            format!("ws://{address}/rooms/{code}/ws?create={create}"),
            WebSocketConfig::default().read_buffer_size(1024),
        );
        let socket = match tungstenite::client::client_with_config(
            url,
            TcpStream::connect(address).unwrap(),
            Some(config),
        ) {
            Ok((socket, _)) => socket,
            Err(HandshakeError::Failure(Error::Http(response))) => return Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        };
        let mut guest = Self { id: Uuid::nil(), socket };
        guest.id = serde_json::from_value(guest.read_json()["IdAssigned"].take()).unwrap();
        Ok(guest)
    }

    pub fn read_json(&mut self) -> Value {
        serde_json::from_str(self.socket.read().unwrap().to_text().unwrap()).unwrap()
    }
}

/// The whole response. Each of `headers` ends in CRLF.
pub fn get(address: &str, path: &str, headers: &str) -> String {
    let (mut stream, mut response) = (TcpStream::connect(address).unwrap(), String::new());
    write!(stream, "GET {path} HTTP/1.1\r\nhost: {address}\r\nconnection: close\r\n{headers}\r\n").unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}

pub fn get_json(address: &str, path: &str) -> Value {
    serde_json::from_str(get(address, path, "").split_once("\r\n\r\n").unwrap().1).unwrap()
}
