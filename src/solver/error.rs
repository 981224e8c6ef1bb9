//! Why a solve gave no answer.

use crate::base::control::Cancelled;

/// A puzzle has more positions or moves than the general solver explores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this puzzle is past the limit of 5,000,000 positions or 150,000,000 moves; {advice}")]
pub struct TooLarge {
    /// What would make it smaller, in its game's words.
    pub advice: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

/// For one solve among many, where a puzzle that is too large only goes without an answer.
pub fn unless_too_large<T>(result: Result<T, SolveError>) -> Result<Option<T>, Cancelled> {
    match result {
        Ok(answer) => Ok(Some(answer)),
        Err(SolveError::TooLarge(_)) => Ok(None),
        Err(SolveError::Cancelled(cancelled)) => Err(cancelled),
    }
}
