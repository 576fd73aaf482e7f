//! The kinds of game.

word_enum! {
    #[derive(Default)]
    pub enum Kind("kind of game") {
        #[default]
        Classic = "classic",
        Thermal = "thermal",
        Snake = "snake",
        Cold = "cold",
    }
}
