//! A list of short lists in two allocations.

use std::ops::Index;

#[derive(Clone, Debug)]
pub struct Rows<T> {
    /// Where each row starts, and where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T: Copy> Rows<T> {
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Adds an item to the row that is being written.
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    #[inline]
    pub fn open_row(&self) -> &[T] {
        &self.items[self.starts[self.len()] as usize..]
    }

    pub fn pop_row(&mut self) {
        self.starts.pop();
        self.items.truncate(self.starts[self.len()] as usize);
    }

    pub fn end_row(&mut self) {
        self.starts.push(self.items.len() as u32);
    }

    pub fn push_row(&mut self, row: impl IntoIterator<Item = T>) {
        self.items.extend(row);
        self.end_row();
    }

    /// The rows in another order, with each item changed.
    pub fn reordered(self, order: &[u32], change: impl Fn(T) -> T) -> Self {
        let mut rows = Self::default();
        rows.items.reserve_exact(self.items.len());
        for &row in order {
            rows.push_row(self[row].iter().map(|&item| change(item)));
        }
        rows
    }

    pub fn map_in_place(&mut self, change: impl Fn(T) -> T) {
        self.items.iter_mut().for_each(|item| *item = change(*item));
    }

    /// Turns the table around: `flip` says to which of `rows` rows an item goes, and as what.
    pub fn transposed<U: Copy + Default>(
        &self,
        rows: usize,
        flip: impl Fn(u32, T) -> (u32, U),
    ) -> Rows<U> {
        let flipped = || {
            let flip = &flip;
            (0..self.len() as u32)
                .flat_map(move |row| self[row].iter().map(move |&item| flip(row, item)))
        };
        // Each row's start is first counted one place to the right, and moves there as it fills.
        let mut starts = vec![0u32; rows + 2];
        flipped().for_each(|(row, _)| starts[row as usize + 2] += 1);
        for row in 2..starts.len() {
            starts[row] += starts[row - 1];
        }
        let mut items = vec![U::default(); self.items.len()];
        flipped().for_each(|(row, item)| {
            let next = &mut starts[row as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        starts.pop();
        Rows { starts, items }
    }
}

impl<T> Index<u32> for Rows<T> {
    type Output = [T];

    #[inline]
    fn index(&self, row: u32) -> &[T] {
        &self.items[self.starts[row as usize] as usize..self.starts[row as usize + 1] as usize]
    }
}
