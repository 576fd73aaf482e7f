//! Practice: the mistakes of the user's own games, as exercises that come back until they are answered rightly.

mod answers;
mod exercises;
mod methods;

pub(crate) use self::methods::{learn, merge_answers, practice, practice_answer};
