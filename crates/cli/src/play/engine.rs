//! The thread on which the build runs, between the page's messages.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use redwire_control::Stop;
use redwire_control::live::Live;
use tokio::sync::oneshot;

/// With no message for this long the page has been closed, and the build stands still. A browser
/// lets a hidden page send one a minute.
const SILENCE: Duration = Duration::from_secs(90);

type Job = Box<dyn FnOnce(&mut Live) + Send>;

pub struct Engine {
    jobs: Sender<Job>,
    is_stopped: Arc<AtomicBool>,
}

impl Engine {
    pub fn start(live: Live) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        std::thread::Builder::new().stack_size(8 << 20).spawn(move || work(live, &queue))?;
        Ok(Self { jobs, is_stopped: Arc::default() })
    }

    /// Like [`Live::answer`]. It is `None` if the thread has died.
    pub async fn answer(&self, message: Vec<u8>) -> Option<String> {
        let is_stopped = Arc::clone(&self.is_stopped);
        self.ask(move |live| {
            is_stopped.store(false, Ordering::Relaxed);
            let stop = Stop::new(move || is_stopped.load(Ordering::Relaxed));
            live.answer(&message, Some(stop)).unwrap_or_default()
        })
        .await
    }

    pub async fn keep(&self, name: String, bytes: Vec<u8>) -> Option<()> {
        self.ask(move |live| live.keep(name, bytes)).await
    }

    /// Ends the test that is running.
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    async fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Live) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, result) = oneshot::channel();
        self.jobs.send(Box::new(move |live| drop(reply.send(job(live))))).ok()?;
        result.await.ok()
    }
}

fn work(mut live: Live, queue: &Receiver<Job>) {
    let mut heard = Instant::now();
    loop {
        let wait = (heard.elapsed() < SILENCE).then(|| live.work()).flatten();
        match queue.recv_timeout(wait.unwrap_or(SILENCE)) {
            Ok(job) => {
                job(&mut live);
                heard = Instant::now();
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
