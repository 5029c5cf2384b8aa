use std::net::SocketAddr;
use std::sync::Arc;

use antics_room::{MAX_CONNECTIONS, RoomCode, RoomInfo, clean_name};
use axum::extract::{ConnectInfo, Path, Query, Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use hyper_tungstenite::tungstenite::protocol::WebSocketConfig;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use tower_http::cors::{Any, CorsLayer};

use crate::ice::Ice;
use crate::limits::MAX_MESSAGE_BYTES;
use crate::rooms::Rooms;
use crate::site::Site;
use crate::{connection, metrics};

/// The default of 128 KiB would be most of a connection's memory.
const READ_BUFFER_BYTES: usize = 2048;

pub(crate) struct Shared {
    pub rooms: Rooms,
    pub ice: Ice,
    pub site: Site,
    pub stopping: watch::Sender<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entrance {
    create: bool,
    /// Only to see whether a WebSocket gets through.
    check: bool,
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
    /// It knows `check`, which released servers do not.
    takes_checks: bool,
}

pub(crate) fn router(shared: Shared) -> Router {
    Router::new()
        .route("/health", get(health))
        .route("/metrics", get(measure))
        .route("/rooms/{code}", get(describe))
        .route("/rooms/{code}/ws", get(enter))
        .fallback(async |State(shared): State<Arc<Shared>>, request: Request| {
            shared.site.serve(request).await
        })
        .layer(CorsLayer::new().allow_origin(Any))
        .with_state(Arc::new(shared))
}

async fn health(State(shared): State<Arc<Shared>>) -> Json<serde_json::Value> {
    let (rooms, connections) = shared.rooms.census();
    Json(serde_json::json!({ "ok": true, "rooms": rooms, "connections": connections }))
}

async fn measure(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    let (rooms, connections) = shared.rooms.census();
    ([(header::CONTENT_TYPE, metrics::CONTENT_TYPE)], shared.rooms.metrics.encode(rooms, connections))
}

async fn describe(
    State(shared): State<Arc<Shared>>,
    Path(code): Path<String>,
    ConnectInfo(address): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, (StatusCode, String)> {
    let code = parse_code(&code)?;
    let (names, refusal) =
        (shared.rooms.names(code), shared.rooms.refusal(code, address.ip().to_canonical()));
    let (exists, crowded) = (!names.is_empty(), names.len() >= MAX_CONNECTIONS);
    // A proxy on this machine may have put its own name for the server there.
    let host = headers.get(header::HOST).filter(|_| !address.ip().to_canonical().is_loopback());
    let ice = shared.ice.for_client(host.and_then(|host| host.to_str().ok()));
    let info = RoomInfo { exists, crowded, names, ice, site: shared.site.state() };
    Ok((
        [("cache-control", "no-store")],
        Json(Description { info, refusal, site_percent: shared.site.percent(), takes_checks: true }),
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
    if entrance.check {
        tokio::spawn(connection::answer_check(upgrade));
        return Ok(response.into_response());
    }
    if *shared.stopping.borrow() {
        return Err((StatusCode::SERVICE_UNAVAILABLE, "this server is stopping".into()));
    }
    let entered = shared.rooms.enter(
        parse_code(&code)?,
        clean_name(&entrance.name),
        address.ip().to_canonical(),
        entrance.create,
    );
    let (membership, inbox) = entered.map_err(|(status, reason)| {
        shared.rooms.metrics.count_refusal(status.as_u16());
        (status, reason.to_owned())
    })?;
    tokio::spawn(connection::serve(upgrade, membership, inbox, shared.stopping.subscribe()));
    Ok(response.into_response())
}

fn parse_code(text: &str) -> Result<RoomCode, (StatusCode, String)> {
    text.parse().map_err(|error: antics_room::AddressError| (StatusCode::BAD_REQUEST, error.to_string()))
}
