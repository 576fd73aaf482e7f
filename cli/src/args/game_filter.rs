//! The flags with which `list` and `delete` choose games.

use std::str::FromStr;

use clap::Args;
use twenty48_shared::games::{Kind, Size};
use twenty48_shared::protocol::{Status, Summary};
use twenty48_shared::{GameName, Invalid, PlayerName};

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Filters, which must all hold")]
pub(crate) struct GameFilter {
    /// Games of this kind: classic, thermal, snake or cold
    #[arg(long)]
    kind: Option<Kind>,
    /// Games of this size, as in 5x5, or 5
    #[arg(long)]
    size: Option<Size>,
    /// Games that were started with this --player
    #[arg(long, value_name = "NAME")]
    player: Option<PlayerName>,
    /// Games that were started with --unranked
    #[arg(long)]
    unranked: bool,
    /// Games that are over
    #[arg(long)]
    ended: bool,
    /// Games whose whole name fits; * stands for any text, ? for any character, and [a-c] for one of those
    #[arg(long = "match", value_name = "GLOB")]
    name: Option<NamePattern>,
}

impl GameFilter {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn matches(&self, summary: &Summary) -> bool {
        let Self { kind, size, player, unranked, ended, name } = self;
        kind.is_none_or(|kind| kind == summary.kind)
            && (size.is_none() || *size == summary.size)
            && (player.is_none() || *player == summary.score_options.player)
            && (!unranked || summary.score_options.unranked)
            && (!ended || summary.status == Status::Over)
            && name.as_ref().is_none_or(|pattern| pattern.matches(&summary.name))
    }
}

#[derive(Clone, PartialEq)]
struct NamePattern(glob::Pattern);

impl NamePattern {
    fn matches(&self, name: &GameName) -> bool {
        self.0.matches(name.as_str()) || self.0.matches(&name.lookup_key())
    }
}

impl FromStr for NamePattern {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        // A name is no path, so `**` means no more than `*`.
        let mut letters: Vec<char> = text.chars().collect();
        letters.dedup_by(|second, first| *first == '*' && *second == '*');
        glob::Pattern::new(&String::from_iter(letters)).map(Self).map_err(|_| {
            Invalid::new(format!("the pattern {} has a [ that is not closed", Invalid::quote(text)))
                .hint("write [[] for the character itself")
        })
    }
}
