//! The page's server. It answers nobody but that page.
//!
//! Any site that the user visits can send requests to this computer, and so can its other users. So
//! every path starts with a secret. `Host` is checked against a site that points its own name here,
//! and `Origin` against one that has somehow learnt the secret.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use percent_encoding::percent_decode_str;
use redwire::formats::limits;
use redwire_control::MAX_MESSAGE_BYTES;
use subtle::ConstantTimeEq;

use super::engine::Engine;

const TEXT: &str = "text/plain; charset=utf-8";

type Refusal = (StatusCode, String);

pub struct Server {
    port: u16,
    secret: String,
    page: Bytes,
    engine: Engine,
    /// The number of the tab that has the run. Two would each show it wrongly.
    tab: AtomicU64,
}

impl Server {
    pub fn new(port: u16, engine: Engine) -> anyhow::Result<Self> {
        let mut random = [0; 16];
        getrandom::fill(&mut random)?;
        let secret = format!("{:032x}", u128::from_le_bytes(random));
        let page = redwire_view::live::html(None)?.into();
        Ok(Self { port, secret, page, engine, tab: AtomicU64::default() })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    pub fn serve(self, listener: std::net::TcpListener) -> std::io::Result<()> {
        listener.set_nonblocking(true)?;
        let server = Arc::new(self);
        tokio::runtime::Builder::new_current_thread().enable_io().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            loop {
                // A connection that fails is no reason to lose the run.
                let Ok((stream, _)) = listener.accept().await else { continue };
                let server = Arc::clone(&server);
                let service = service_fn(move |request| Arc::clone(&server).respond(request));
                tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
            }
        })
    }

    async fn respond(
        self: Arc<Self>,
        request: Request<Incoming>,
    ) -> Result<Response<Full<Bytes>>, Infallible> {
        let (status, kind, body) = match self.route(request).await {
            Ok((kind, body)) => (StatusCode::OK, kind, body),
            Err((status, problem)) => (status, TEXT, problem.into()),
        };
        let mut response = Response::new(Full::new(body));
        *response.status_mut() = status;
        let headers = [
            (header::CONTENT_TYPE, kind),
            (header::CACHE_CONTROL, "no-store"),
            (header::REFERRER_POLICY, "same-origin"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::X_FRAME_OPTIONS, "DENY"),
        ];
        response
            .headers_mut()
            .extend(headers.map(|(it, text)| (it, HeaderValue::from_static(text))));
        Ok(response)
    }

    /// The type and the body of the reply.
    async fn route(&self, request: Request<Incoming>) -> Result<(&'static str, Bytes), Refusal> {
        let path = self.admit(&request).ok_or_else(|| {
            (StatusCode::FORBIDDEN, "Open the whole address that `redwire play` printed.".into())
        })?;
        let tab = request.uri().query().and_then(|query| query.strip_prefix("tab="));
        if tab.is_some_and(|tab| tab.parse() != Ok(self.tab.load(Ordering::Relaxed))) {
            let problem = "The run is now in another tab. Reload this page to take it back.";
            return Err((StatusCode::CONFLICT, problem.into()));
        }
        let dead = || (StatusCode::INTERNAL_SERVER_ERROR, "the engine has stopped".into());
        match (request.method(), path.as_str(), path.strip_prefix("files/")) {
            (&Method::GET, "", _) => Ok(("text/html; charset=utf-8", self.page.clone())),
            (&Method::POST, "rpc", _) => {
                let message = body_of(request, MAX_MESSAGE_BYTES).await?;
                Ok(("application/json", self.engine.answer(message).await.ok_or_else(dead)?.into()))
            }
            (&Method::POST, "claim", _) => {
                Ok((TEXT, (self.tab.fetch_add(1, Ordering::Relaxed) + 1).to_string().into()))
            }
            (&Method::POST, "stop", _) => {
                self.engine.stop();
                Ok((TEXT, Bytes::new()))
            }
            (&Method::POST, _, Some(name)) => {
                let name = percent_decode_str(name).decode_utf8_lossy().into();
                let bytes = body_of(request, limits::BYTES as usize).await?;
                self.engine.keep(name, bytes).await.ok_or_else(dead)?;
                Ok((TEXT, Bytes::new()))
            }
            _ => Err((StatusCode::NOT_FOUND, "There is no such page.".into())),
        }
    }

    /// The path after the secret, if the request is the page's own.
    fn admit(&self, request: &Request<Incoming>) -> Option<String> {
        // A browser leaves out the port if it is HTTP's own.
        let port = if self.port == 80 { String::new() } else { format!(":{}", self.port) };
        let host = request.headers().get(header::HOST)?.to_str().ok()?;
        let is_own_host = matches!(host.strip_suffix(&port), Some("127.0.0.1" | "localhost"));
        let mut origins = request.headers().get_all(header::ORIGIN).iter();
        let is_own_origin = origins.all(|origin| *origin == format!("http://{host}"));
        let (secret, path) = request.uri().path().strip_prefix('/')?.split_once('/')?;
        let knows_secret = bool::from(secret.as_bytes().ct_eq(self.secret.as_bytes()));
        (is_own_host && is_own_origin && knows_secret).then(|| path.to_owned())
    }
}

async fn body_of(request: Request<Incoming>, limit: usize) -> Result<Vec<u8>, Refusal> {
    let too_large = || format!("it is past the limit of {} MiB", limit >> 20);
    if request.body().size_hint().lower() > limit as u64 {
        return Err((StatusCode::PAYLOAD_TOO_LARGE, too_large()));
    }
    let body = Limited::new(request.into_body(), limit).collect().await;
    let body = body.map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))?;
    Ok(body.to_bytes().into())
}
