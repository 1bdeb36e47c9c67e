//! The story. In what is said, a bar parts the pages and stars mark what is stressed.

pub const KEEPER: &str = "Old Tam";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quest {
    Unasked,
    Searching,
    Thanking,
    Done,
}

impl Quest {
    /// Moves the story on, and returns what the keeper says while `buried` stones are missing.
    pub fn talk(&mut self, buried: usize) -> &'static str {
        let says;
        (*self, says) = match (*self, buried) {
            (Self::Thanking | Self::Done, _) => (Self::Done, "Isn't she a sight after dark?"),
            (_, 0) => (
                Self::Thanking,
                "All *five*! Give them here, and look to the east...|\
                 There she shines. Every boat will find its way home tonight. *Thank you, Wren.*",
            ),
            (Self::Unasked, _) => (
                Self::Searching,
                "Wren! The storm blew the five *sunstones* clean out of my lighthouse, and there \
                 are boats still at sea.|\
                 They lie where the ground *glitters*. I've marked your map. Will you dig them up?",
            ),
            (_, 1) => (Self::Searching, "Just *one* more!"),
            _ => (Self::Searching, "Follow the marks on your *map*, and dig where it glitters."),
        };
        says
    }

    /// What the player should do next.
    pub fn goal(self, buried: usize) -> &'static str {
        match (self, buried) {
            (Self::Thanking | Self::Done, _) => "The light is back",
            (_, 0) => "Return to Old Tam",
            (Self::Unasked, _) => "Talk to Old Tam",
            _ => "Dig up the sunstones",
        }
    }

    pub fn keeper_waits(self, buried: usize) -> bool {
        self == Self::Unasked || (self == Self::Searching && buried == 0)
    }
}
