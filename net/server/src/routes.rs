use std::net::SocketAddr;
use std::sync::Arc;

use antics_room::{IceServer, MAX_CONNECTIONS, RoomCode, RoomInfo, clean_name};
use axum::extract::{ConnectInfo, Path, Query, Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use hyper_tungstenite::tungstenite::protocol::WebSocketConfig;
use serde::{Deserialize, Serialize};
use tower_http::cors::{Any, CorsLayer};

use crate::connection;
use crate::limits::MAX_MESSAGE_BYTES;
use crate::rooms::Rooms;
use crate::site::Site;

/// The default of 128 KiB would be most of a connection's memory.
const READ_BUFFER_BYTES: usize = 2048;

struct Shared {
    rooms: Rooms,
    ice: Vec<IceServer>,
    site: Site,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entrance {
    create: bool,
    name: String,
}

#[derive(Serialize)]
struct Description {
    #[serde(flatten)]
    info: RoomInfo,
    /// A browser is told nothing of why a WebSocket is refused, so it is said here.
    #[serde(skip_serializing_if = "Option::is_none")]
    refusal: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    site_percent: Option<u8>,
}

pub(crate) fn router(rooms: Rooms, ice: Vec<IceServer>, site: Site) -> Router {
    Router::new()
        .route("/health", get(health))
        .route("/rooms/{code}", get(describe))
        .route("/rooms/{code}/ws", get(enter))
        .fallback(async |State(shared): State<Arc<Shared>>, request: Request| {
            shared.site.serve(request).await
        })
        .layer(CorsLayer::new().allow_origin(Any))
        .with_state(Arc::new(Shared { rooms, ice, site }))
}

async fn health(State(shared): State<Arc<Shared>>) -> Json<serde_json::Value> {
    let (rooms, connections) = shared.rooms.census();
    Json(serde_json::json!({ "ok": true, "rooms": rooms, "connections": connections }))
}

async fn describe(
    State(shared): State<Arc<Shared>>,
    Path(code): Path<String>,
    ConnectInfo(address): ConnectInfo<SocketAddr>,
) -> Result<impl IntoResponse, (StatusCode, String)> {
    let code = parse_code(&code)?;
    let (names, refusal) =
        (shared.rooms.names(code), shared.rooms.refusal(code, address.ip().to_canonical()));
    let (exists, crowded) = (!names.is_empty(), names.len() >= MAX_CONNECTIONS);
    let info = RoomInfo { exists, crowded, names, ice: shared.ice.clone(), site: shared.site.state() };
    Ok((
        [("cache-control", "no-store")],
        Json(Description { info, refusal, site_percent: shared.site.percent() }),
    ))
}

async fn enter(
    State(shared): State<Arc<Shared>>,
    Path(code): Path<String>,
    Query(entrance): Query<Entrance>,
    ConnectInfo(address): ConnectInfo<SocketAddr>,
    request: Request,
) -> Result<Response, (StatusCode, String)> {
    if !hyper_tungstenite::is_upgrade_request(&request) {
        return Err((StatusCode::BAD_REQUEST, "this address takes only WebSockets".into()));
    }
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0)
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES));
    let (response, upgrade) = hyper_tungstenite::upgrade(request, Some(config))
        .map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))?;
    let entered = shared.rooms.enter(
        parse_code(&code)?,
        clean_name(&entrance.name),
        address.ip().to_canonical(),
        entrance.create,
    );
    let (membership, inbox) = entered.map_err(|(status, reason)| (status, reason.to_owned()))?;
    tokio::spawn(connection::serve(upgrade, membership, inbox));
    Ok(response.into_response())
}

fn parse_code(text: &str) -> Result<RoomCode, (StatusCode, String)> {
    text.parse().map_err(|error: antics_room::AddressError| (StatusCode::BAD_REQUEST, error.to_string()))
}
