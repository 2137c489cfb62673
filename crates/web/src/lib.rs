//! The engine as the live page's worker calls it. `cargo xtask web` packs it into the page.

use redwire_control::live::Live;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// Without it, the worker could not tell a panic from a lack of memory.
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

/// See [`Live`].
#[wasm_bindgen]
pub struct Engine(Live);

#[wasm_bindgen]
impl Engine {
    /// One with no build.
    pub fn start() -> Self {
        std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
        Self(Live::default())
    }

    /// Keeps a file that the user has dropped.
    pub fn keep(&mut self, name: String, bytes: Vec<u8>) {
        self.0.keep(name, bytes);
    }

    /// The reply to a message of JSON-RPC.
    pub fn answer(&mut self, message: &str) -> Option<String> {
        self.0.answer(message.as_bytes(), None)
    }

    /// Runs for a moment, and gives the milliseconds until it has more to do.
    pub fn work(&mut self) -> Option<f64> {
        self.0.work().map(|wait| wait.as_secs_f64() * 1000.)
    }
}
