//! The statements that move items.

use redwire::{Cart, Direction};

use super::edit::{direction, triple};
use super::scope::Scope;
use super::tokens::Tokens;
use super::{Duration, Expr, Lot, Sort, Takes, What};
use crate::source::Slip;

#[derive(Clone, Debug)]
pub(crate) enum Operation {
    Give(Expr, Vec<Lot>),
    /// With no lots it takes everything.
    Take(Expr, Vec<Lot>),
    Feed(Expr, Feeding),
    Drain {
        site: Expr,
        takes_all: bool,
        amount: Option<Expr>,
        every: Option<Duration>,
    },
    Stop(Expr),
    Drop(Launch, Vec<Lot>),
    Cart {
        launch: Launch,
        cart: Sort,
        is_locked: bool,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Feeding {
    pub lots: Vec<Lot>,
    pub order: Order<Expr>,
    /// The shortest and the longest time after an item.
    pub every: Option<(Duration, Option<Duration>)>,
    pub batch: Option<Expr>,
    pub face: Direction,
    pub as_dropper: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Order<N> {
    Listed,
    Shuffled,
    /// That many, with the amounts as weights.
    Mix(N),
}

/// Where an entity starts, and how fast.
#[derive(Clone, Debug)]
pub(crate) struct Launch {
    pub point: [Coordinate; 3],
    pub velocity: [f64; 3],
}

#[derive(Clone, Debug)]
pub(crate) enum Coordinate {
    Block(Expr),
    Exact(f64),
}

impl Scope<'_> {
    pub fn operation(&self, keyword: &str, tokens: &mut Tokens) -> Result<Operation, Box<Slip>> {
        if matches!(keyword, "drop" | "cart") {
            return self.launch(keyword, tokens);
        }
        let is_at_once = matches!(keyword, "give" | "take");
        let site =
            self.site(tokens, if is_at_once { Takes::Container } else { Takes::ContainerOrArea })?;
        Ok(match keyword {
            "give" => Operation::Give(site, self.lots(tokens, 0)?),
            "take" if tokens.peek().is_empty() => Operation::Take(site, Vec::new()),
            "take" => Operation::Take(site, self.lots(tokens, 0)?),
            "feed" => Operation::Feed(site, self.feeding(tokens)?),
            "drain" => {
                let takes_all = tokens.take_if("all");
                let has_amount = !takes_all && !matches!(tokens.peek(), "" | "every");
                let amount = has_amount.then(|| self.expression(tokens)).transpose()?;
                let every = tokens.take_if("every").then(|| self.duration(tokens)).transpose()?;
                Operation::Drain { site, takes_all, amount, every }
            }
            _ => Operation::Stop(site),
        })
    }

    fn feeding(&self, tokens: &mut Tokens) -> Result<Feeding, Box<Slip>> {
        let mut order = Order::Listed;
        if tokens.take_if("mix") {
            order = Order::Mix(self.expression(tokens)?);
            tokens.require("of", "write `feed input mix 500 of stone 3, dirt 1`")?;
        }
        let lots = self.loose_lots(tokens)?;
        let mut feeding = Feeding {
            lots,
            order,
            every: None,
            batch: None,
            face: Direction::Up,
            as_dropper: false,
        };
        loop {
            if feeding.every.is_none() && tokens.take_if("every") {
                let least = self.duration(tokens)?;
                let most = tokens.take_if("to").then(|| self.duration(tokens)).transpose()?;
                feeding.every = Some((least, most));
            } else if matches!(feeding.order, Order::Listed) && tokens.take_if("shuffled") {
                feeding.order = Order::Shuffled;
            } else if feeding.batch.is_none() && tokens.take_if("batch") {
                feeding.batch = Some(self.expression(tokens)?);
            } else if tokens.take_if("from") {
                let missing =
                    tokens.expected("a side", "write up, down, north, east, south or west");
                feeding.face = direction(tokens.take().0).ok_or(missing)?;
            } else if tokens.take_if("as") {
                tokens.require("dropper", "write `as dropper`")?;
                feeding.as_dropper = true;
            } else {
                return Ok(feeding);
            }
        }
    }

    fn loose_lots(&self, tokens: &mut Tokens) -> Result<Vec<Lot>, Box<Slip>> {
        let lots = self.lots(tokens, 0)?;
        match lots.iter().find_map(|lot| lot.slots.as_ref()) {
            Some((slot, _)) => Err(slot.slip("these items cannot choose a slot", "`give` can")),
            None => Ok(lots),
        }
    }

    fn launch(&self, keyword: &str, tokens: &mut Tokens) -> Result<Operation, Box<Slip>> {
        let point = triple(tokens, |tokens| {
            let digits = if tokens.peek() == "-" { tokens.peek_second() } else { tokens.peek() };
            match digits.contains('.') {
                true => decimal(tokens).map(Coordinate::Exact),
                false => self.expression(tokens).map(Coordinate::Block),
            }
        })?;
        let launch = |tokens: &mut Tokens| -> Result<_, Box<Slip>> {
            let velocity = tokens.take_if("moving").then(|| triple(tokens, decimal)).transpose()?;
            Ok(Launch { point, velocity: velocity.unwrap_or_default() })
        };
        if keyword == "drop" {
            let lots = self.loose_lots(tokens)?;
            return Ok(Operation::Drop(launch(tokens)?, lots));
        }
        let cart = self.sort(tokens, 0)?;
        if matches!(cart.what, What::Named(item, _) if item.and_then(|it| Cart::from_name(it.name())).is_none())
        {
            return Err(cart.not_a_cart());
        }
        let (is_locked, launch) = (tokens.take_if("locked"), launch(tokens)?);
        Ok(Operation::Cart { launch, cart, is_locked: is_locked || tokens.take_if("locked") })
    }
}

impl Sort {
    pub fn not_a_cart(&self) -> Box<Slip> {
        let help =
            "write minecart, chest_minecart, hopper_minecart, furnace_minecart or tnt_minecart";
        self.slip("this is not a minecart", help)
    }
}

fn decimal(tokens: &mut Tokens) -> Result<f64, Box<Slip>> {
    let sign = if tokens.take_if("-") { -1.0 } else { 1.0 };
    let missing = tokens.expected("a number such as 0.4", "it goes up to 30000000");
    let number = tokens.take().0.parse::<f64>().ok().filter(|&number| number <= 3e7);
    Ok(sign * number.ok_or(missing)? + 0.0)
}
