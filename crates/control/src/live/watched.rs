//! Notices when files on the disk have changed.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use web_time::Instant;

const BETWEEN_LOOKS: Duration = Duration::from_millis(250);

/// A file's length and when it was written, unless it is not there.
type Stamp = Option<(u64, SystemTime)>;

#[derive(Debug)]
pub struct Watched {
    paths: Vec<PathBuf>,
    /// The stamps at the last change that was counted, and at the last look.
    counted: Vec<Stamp>,
    seen: Vec<Stamp>,
    looked: Instant,
    changes: u64,
}

impl Watched {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        let seen = stamps(&paths);
        Self { paths, counted: seen.clone(), seen, looked: Instant::now(), changes: 0 }
    }

    /// How often they have changed. A change counts once two looks agree, since the file may still
    /// be being written.
    pub fn changes(&mut self) -> u64 {
        if self.looked.elapsed() >= BETWEEN_LOOKS {
            let now = stamps(&self.paths);
            if now == self.seen && now != self.counted {
                (self.counted, self.changes) = (now.clone(), self.changes + 1);
            }
            (self.seen, self.looked) = (now, Instant::now());
        }
        self.changes
    }
}

fn stamps(paths: &[PathBuf]) -> Vec<Stamp> {
    let stamp = |path: &PathBuf| {
        // The game writes this whenever it saves a world.
        let file = if path.is_dir() { path.join("level.dat") } else { path.clone() };
        let metadata = file.metadata().ok()?;
        Some((metadata.len(), metadata.modified().ok()?))
    };
    paths.iter().map(stamp).collect()
}
