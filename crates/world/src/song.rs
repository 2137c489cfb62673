//! What a jukebox makes of each disc.

use redwire_blocks::{Item, Power};

/// A disc's title, its signal and its length in seconds.
const SONGS: [(&str, u8, u32); 22] = [
    ("13", 1, 178),
    ("cat", 2, 185),
    ("blocks", 3, 345),
    ("chirp", 4, 185),
    ("far", 5, 174),
    ("mall", 6, 197),
    ("mellohi", 7, 96),
    ("stal", 8, 150),
    ("strad", 9, 188),
    ("ward", 10, 251),
    ("11", 11, 71),
    ("wait", 12, 238),
    ("pigstep", 13, 149),
    ("otherside", 14, 195),
    ("5", 15, 178),
    ("relic", 14, 218),
    ("creator", 12, 176),
    ("creator_music_box", 11, 73),
    ("precipice", 13, 299),
    ("tears", 10, 175),
    ("lava_chicken", 9, 134),
    ("bounce", 8, 234),
];

/// The song on a disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Song {
    /// What comparators read from a jukebox that holds it.
    pub signal: Power,
    /// The count of game ticks at which the jukebox stops: one second more than the song lasts.
    pub end: u32,
}

impl Song {
    /// The song on an item, if it is a disc.
    pub fn of(disc: Item) -> Option<Self> {
        let title = disc.name().strip_prefix("music_disc_")?;
        let &(_, signal, seconds) = SONGS.iter().find(|song| song.0 == title)?;
        Some(Self { signal: Power(signal), end: 20 * (seconds + 1) })
    }
}
