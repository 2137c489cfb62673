//! The crafting recipes that look only at which items lie where.
//!
//! The table is text, which compiles in no time and is read on first use. It has three sorts of line:
//!
//! - `#name a|b|c` names a set of items, of which a recipe takes any but its own result;
//! - `@ first end` says that the recipes below hold from one release until before another, or `-`;
//! - `count result pattern a b …` is a recipe. Its pattern has a letter for each ingredient, `.` for
//!   a gap and `/` between rows, or starts with `+` if the ingredients may lie anywhere.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::generated::recipes::RECIPES;
use crate::{Game, Item};

/// The items in a crafting grid of 3 × 3, row by row.
pub type Grid = [Option<Item>; 9];

/// What a grid makes, and how many. Recipes that read or write an item's data, such as those that
/// dye a shulker box or make a rocket, are not among these.
///
/// ```
/// use redwire_blocks::{Game, Item, recipe};
///
/// let mut grid = [None; 9];
/// (grid[5], grid[8]) = (Some(Item::OAK_PLANKS), Some(Item::BIRCH_PLANKS));
/// assert_eq!(recipe::result(Game::LATEST, &grid), Some((Item::STICK, 4)));
/// ```
pub fn result(game: Game, grid: &Grid) -> Option<(Item, u8)> {
    let candidates = BOOK.by_ingredient.get(grid.iter().flatten().next()?)?;
    let mut recipes = candidates.iter().map(|&index| &BOOK.recipes[index]);
    let recipe = recipes.find(|recipe| recipe.is_in(game) && recipe.matches(grid))?;
    Some((recipe.result, recipe.count))
}

static BOOK: LazyLock<Book> = LazyLock::new(|| Book::parse().expect("a test reads the table"));

#[derive(Default)]
struct Book {
    recipes: Vec<Recipe>,
    by_ingredient: HashMap<Item, Vec<usize>>,
}

struct Recipe {
    first: Game,
    end: Option<Game>,
    result: Item,
    count: u8,
    pattern: &'static str,
    /// What each letter of the pattern takes. No item is in two of them.
    ingredients: Vec<Vec<Item>>,
}

impl Book {
    fn parse() -> Option<Self> {
        let items = |names: &str| names.split('|').map(Item::from_name).collect::<Option<Vec<_>>>();
        let (mut book, mut tags) = (Self::default(), HashMap::new());
        let (mut first, mut end) = (Game::default(), None);
        for line in RECIPES.lines() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["@", from, until] => (first, end) = (from.parse().ok()?, until.parse().ok()),
                [tag, members] => drop(tags.insert(tag, items(members)?)),
                [count, result, pattern, ref words @ ..] => {
                    let (count, result) = (count.parse().ok()?, Item::from_name(result)?);
                    let ingredient = |word: &&str| match tags.get(word) {
                        Some(all) => Some(all.iter().copied().filter(|&it| it != result).collect()),
                        None => items(word),
                    };
                    let ingredients = words.iter().map(ingredient).collect::<Option<_>>()?;
                    book.add(Recipe { first, end, result, count, pattern, ingredients });
                }
                _ => return None,
            }
        }
        Some(book)
    }

    fn add(&mut self, recipe: Recipe) {
        for &item in recipe.ingredients.iter().flatten() {
            self.by_ingredient.entry(item).or_default().push(self.recipes.len());
        }
        self.recipes.push(recipe);
    }
}

impl Recipe {
    fn is_in(&self, game: Game) -> bool {
        self.first.max(self.result.since()) <= game && self.end.is_none_or(|end| game < end)
    }

    fn matches(&self, grid: &Grid) -> bool {
        let mut letters = grid.map(|cell| cell.map_or(b'.', |item| self.letter_for(item)));
        if let Some(wanted) = self.pattern.strip_prefix('+') {
            let count = |all: &[u8], letter| all.iter().filter(|&&other| other == letter).count();
            return count(&letters, b'.') + wanted.len() == letters.len()
                && wanted.bytes().all(|it| count(&letters, it) == count(wanted.as_bytes(), it));
        }
        let mut wanted = [b'.'; 9];
        for (row, text) in wanted.chunks_mut(3).zip(self.pattern.split('/')) {
            row[..text.len()].copy_from_slice(text.as_bytes());
        }
        let as_it_lies = in_the_corner(letters);
        letters.chunks_mut(3).for_each(<[u8]>::reverse);
        as_it_lies == wanted || in_the_corner(letters) == wanted
    }

    fn letter_for(&self, item: Item) -> u8 {
        let index = self.ingredients.iter().position(|members| members.contains(&item));
        index.map_or(b'?', |index| b'a' + index as u8)
    }
}

/// Moves a grid's letters up and left as far as they go.
fn in_the_corner(mut letters: [u8; 9]) -> [u8; 9] {
    let used = || (0..9).filter(|&cell| letters[cell] != b'.');
    let (top, left) = (used().map(|cell| cell / 3).min(), used().map(|cell| cell % 3).min());
    letters.rotate_left(3 * top.unwrap_or(0) + left.unwrap_or(0));
    letters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_recipe_makes_its_own_result_from_its_first_and_its_last_choices() {
        for recipe in &BOOK.recipes {
            let game = Game::all().rfind(|&game| recipe.is_in(game)).unwrap();
            for choose in [<[Item]>::first, <[Item]>::last] {
                let mut grid = [None; 9];
                for (row, text) in recipe.pattern.trim_start_matches('+').split('/').enumerate() {
                    for (column, letter) in text.bytes().enumerate().filter(|cell| cell.1 != b'.') {
                        let members = &recipe.ingredients[usize::from(letter - b'a')];
                        grid[3 * row + column] = choose(members).copied();
                    }
                }
                assert_eq!(result(game, &grid), Some((recipe.result, recipe.count)), "{grid:?}");
            }
        }
    }
}
