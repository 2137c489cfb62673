//! Items, containers, areas and screens as values, so that tables and procedures can pass them on.

use std::sync::LazyLock;

use redwire::blocks::Item;

use crate::site::{Shape, Site};

/// Far from any number that a script is likely to work out.
const ITEMS: i128 = 0x17e3 << 100;
const SITES: i128 = 0x517e << 100;

#[derive(Clone, Copy)]
pub(crate) enum Handle {
    Item(Item),
    Site(usize),
}

impl Handle {
    pub fn value(self) -> i128 {
        match self {
            Self::Item(item) => ITEMS + i128::from(item.id()),
            Self::Site(index) => SITES + index as i128,
        }
    }

    pub fn of(value: i128, sites: &[Site]) -> Option<Self> {
        static ALL: LazyLock<Vec<Item>> = LazyLock::new(|| Item::all().collect());
        let index = |first| usize::try_from(value.checked_sub(first)?).ok();
        let item = index(ITEMS).and_then(|index| ALL.get(index)).copied().map(Self::Item);
        item.or(index(SITES).filter(|&index| index < sites.len()).map(Self::Site))
    }
}

/// The kinds of site that a statement or a function works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    Container,
    Area,
    Screen,
    ContainerOrArea,
    Any,
}

impl Takes {
    pub fn admits(self, site: &Site) -> bool {
        matches!(
            (self, &site.shape),
            (Self::Any, _)
                | (Self::Container | Self::ContainerOrArea, Shape::Container { .. })
                | (Self::Area | Self::ContainerOrArea, Shape::Area(_))
                | (Self::Screen, Shape::Screen(_))
        )
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Container => "a container",
            Self::Area => "an area",
            Self::Screen => "a screen",
            Self::ContainerOrArea => "a container or an area",
            Self::Any => "a container, an area or a screen",
        }
    }
}
