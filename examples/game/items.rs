//! The things that can be found, and the bag that holds them.

/// An icon's name in `ui.json`, a title and a description.
pub const ITEMS: [(&str, &str, &str); 12] = [
    ("spade", "Spade", "It turns sand, grass and soil."),
    ("sunstone", "Sunstone", "Warm to the touch. It belongs in the lighthouse."),
    ("coin", "Old coin", "It shows a queen whom nobody remembers."),
    ("ruby", "Ruby", "So the story was true."),
    ("key", "Brass key", "Nobody on the island locks a door."),
    ("potion", "Potion", "Orin buries the ones that go wrong."),
    ("boot", "Left boot", "Well watered, and still no taller."),
    ("shell", "Beach find", "It smells of low tide."),
    ("mushroom", "Toadstool", "Better to look at than to eat."),
    ("pumpkin", "Pumpkin", "Hob's pride."),
    ("cabbage", "Cabbage", "Hob's duty."),
    ("wheat", "Wheat", "A sheaf for the mill."),
];

/// An index into [`ITEMS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item(pub usize);

pub const SPADE: Item = Item(0);
pub const SUNSTONE: Item = Item(1);

impl Item {
    pub fn named(name: &str) -> Option<Self> {
        ITEMS.iter().position(|item| item.0 == name).map(Self)
    }
}

pub struct Bag {
    /// Each item with its count, in the order found.
    pub stacks: Vec<(Item, u32)>,
}

impl Bag {
    pub fn new() -> Self {
        Self { stacks: vec![(SPADE, 1)] }
    }

    pub fn add(&mut self, item: Item) {
        match self.stacks.iter_mut().find(|stack| stack.0 == item) {
            Some((_, count)) => *count += 1,
            None => self.stacks.push((item, 1)),
        }
    }

    pub fn remove(&mut self, item: Item) {
        self.stacks.retain(|stack| stack.0 != item);
    }
}
