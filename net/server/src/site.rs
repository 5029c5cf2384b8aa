//! The browser client's files, or a page that says why there are none yet.

use std::fs::File;
use std::path::{Path, PathBuf};

use antics_room::SiteState;
use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use tower_http::services::ServeDir;

const MISSING: &str = "<h1>This server has no browser version</h1><p>To play now, give this page's address to \
    the game itself: for Antics, to <code>antics join</code> or to Join in its menu.</p><p>Host: run \
    <code>antics site</code> to get the browser version. It prints a folder, which \
    <code>antics-server</code> takes as <code>--web DIR</code>. In a clone of Antics, \
    <code>cargo web --build-only</code> builds it.</p>";

pub(crate) struct Site {
    /// Tried in order on every request, since one may be built while the server runs.
    folders: Vec<PathBuf>,
}

impl Site {
    /// Unasked, it looks beside the binary, as in the release archive, and where `cargo web` writes.
    pub fn find(given: Option<PathBuf>) -> Self {
        let binary = std::env::current_exe().unwrap_or_default();
        let beside = binary.ancestors().skip(1).take(2).map(|folder| folder.join("site"));
        Self { folders: given.map_or_else(|| beside.collect(), |folder| vec![folder]) }
    }

    pub fn state(&self) -> SiteState {
        match self.folder() {
            _ if self.folders.iter().any(|folder| is_being_built(folder)) => SiteState::Building,
            Some(_) => SiteState::Ready,
            None => SiteState::Missing,
        }
    }

    /// How far a build under way has come. The builder writes it beside its lock.
    pub fn percent(&self) -> Option<u8> {
        let folder = self.folders.iter().find(|folder| is_being_built(folder))?;
        let percent: u8 =
            std::fs::read_to_string(folder.with_extension("progress")).ok()?.trim().parse().ok()?;
        Some(percent.min(100))
    }

    fn folder(&self) -> Option<&PathBuf> {
        self.folders.iter().find(|folder| folder.join("index.html").is_file())
    }

    pub async fn serve(&self, request: Request) -> Response {
        let folder = match (self.state(), self.folder()) {
            (SiteState::Ready, Some(folder)) => folder,
            (SiteState::Building, _) => return notice(&building(self.percent().unwrap_or(0))),
            _ => return notice(MISSING),
        };
        // Files under `build-HASH/` never change; the page that names them must be asked for each time.
        let is_hashed = request.uri().path().starts_with("/build-");
        let mut response =
            match ServeDir::new(folder).precompressed_br().precompressed_gzip().try_call(request).await {
                Ok(response) => response.into_response(),
                Err(_) => return StatusCode::INTERNAL_SERVER_ERROR.into_response(),
            };
        let caching = if is_hashed && response.status().is_success() {
            "public, max-age=31536000, immutable"
        } else {
            "no-cache"
        };
        response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static(caching));
        response.headers_mut().append(header::VARY, HeaderValue::from_static("accept-encoding"));
        response
    }
}

/// Whether a server with no `web` folder has a browser version to serve, or soon will.
#[doc(hidden)]
pub fn has_site_nearby() -> bool {
    Site::find(None).state() != SiteState::Missing
}

/// The builder holds this lock, so a build that was killed leaves no stale mark.
fn is_being_built(folder: &Path) -> bool {
    File::open(folder.with_extension("lock")).is_ok_and(|lock| lock.try_lock_shared().is_err())
}

fn building(percent: u8) -> String {
    format!(
        "<h1>Nearly there</h1><p>The host's computer is building the browser version of Antics: {percent}% done.</p>\
         <progress max=100 value={percent} style='width:100%;accent-color:#ffc23d'></progress>\
         <p>The first time takes about ten minutes. Leave this page open: it loads the game by itself.</p>\
         <script>setTimeout(() => location.reload(), 5000)</script>"
    )
}

fn notice(body: &str) -> Response {
    let page = format!(
        "<!doctype html><meta charset=utf-8><meta name=viewport content='width=device-width'><title>Antics</title>\
         <link rel=icon href=data:,><body style='font:18px/1.5 system-ui;background:#2b1d14;color:#fbeed7;\
         max-width:36em;margin:15vh auto;padding:0 1em'>{body}"
    );
    ([(header::CACHE_CONTROL, "no-store")], Html(page)).into_response()
}
