//! Serde glue for types that are checked as they are read.

/// Stores a type as the text that its `Display` writes and its `FromStr` checks.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Declares an enum whose variants are fixed words, in JSON, in files and on the command line.
macro_rules! word_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident($noun:literal) {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $name {
            $vis const ALL: &[Self] = &[$(Self::$variant),+];

            $vis fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.word())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Invalid;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|value| value.word().eq_ignore_ascii_case(text));
                found.copied().ok_or_else(|| $crate::Invalid::unknown($noun, text, &[$($word),+]))
            }
        }

        serde_as_text!($name);
    };
}

/// Declares a number that is always within a range.
macro_rules! bounded_number {
    ($(#[$meta:meta])* pub struct $name:ident($int:ty): $noun:literal in $min:literal..=$max:expr;) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(try_from = "u64")]
        pub struct $name($int);

        impl $name {
            pub const fn get(self) -> $int {
                self.0
            }

            fn refuse(text: &str) -> $crate::Invalid {
                $crate::Invalid::new(format!("{} is not a valid {}", $crate::Invalid::quote(text), $noun))
                    .hint(format!("use a whole number from {} to {}", $min, $max))
            }
        }

        impl TryFrom<u64> for $name {
            type Error = $crate::Invalid;

            fn try_from(number: u64) -> Result<Self, Self::Error> {
                let fitting = <$int>::try_from(number).ok().filter(|number| ($min..=$max).contains(number));
                fitting.map(Self).ok_or_else(|| Self::refuse(&number.to_string()))
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Invalid;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.trim().parse::<u64>().map_err(|_| Self::refuse(text))?.try_into()
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}
