//! The themes that a solution can show, such as luring the cat away.

/// A theme of a chase's main line. The later ones say more about a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Idea {
    /// A surprise that leaves the mouse as many moves from the cheese. It has to move to wait, since
    /// the cat can answer a stay with a stay.
    Waiting,
    /// A surprise that ends more moves from the cheese.
    Retreating,
    /// A surprise to which the cat's reply ends more steps from the cheese.
    Luring,
    /// Any move over the cat's cell.
    Leaping,
    /// Surprises after which a clockwork cat stands still while the mouse walks on.
    Trapping,
    /// A surprise that presses a key.
    GateTurning,
    /// A surprise that ends in a hole.
    Hiding,
    /// A surprise in reply to which a cat slides over ice.
    Sliding,
    /// A surprise in reply to which a cat goes through a tunnel.
    Tunnelling,
    /// Any reply in which a cat presses a key.
    KeyPressing,
    /// Any reply in which a cat is driven off.
    Colliding,
}

impl Idea {
    pub const ALL: [Self; 11] = [
        Self::Waiting,
        Self::Retreating,
        Self::Luring,
        Self::Leaping,
        Self::Trapping,
        Self::GateTurning,
        Self::Hiding,
        Self::Sliding,
        Self::Tunnelling,
        Self::KeyPressing,
        Self::Colliding,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Retreating => "retreating",
            Self::Luring => "luring the cat away",
            Self::Leaping => "leaping the cat",
            Self::Trapping => "trapping a cat",
            Self::GateTurning => "turning the gates",
            Self::Hiding => "hiding in a hole",
            Self::Sliding => "sending a cat sliding",
            Self::Tunnelling => "sending a cat through a tunnel",
            Self::KeyPressing => "making a cat press the key",
            Self::Colliding => "making two cats collide",
        }
    }
}
