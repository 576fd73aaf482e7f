//! What a person can do at the terminal.

use twenty48_shared::config::Key;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(Key),
    /// The last Esc was really the start of a slow sequence, which stands for this key or for none.
    LateSequence(Option<Key>),
    /// With its column and row.
    Mouse(Mouse, i32, i32),
    /// The start of a pasted text.
    Paste(String),
    FocusLost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mouse {
    Press,
    Drag,
    Release,
    WheelUp,
    WheelDown,
}
