//! How much the daemon logs.

use crate::Invalid;

pub const LOG_VARIABLE: &str = "TWENTY48_LOG";

word_enum! {
    #[derive(Default)]
    pub enum LogLevel("log level") {
        Off = "off",
        Error = "error",
        Warn = "warn",
        #[default]
        Info = "info",
        /// Adds a line for each request.
        Debug = "debug",
        /// Adds its parameters too.
        Trace = "trace",
    }
}

impl LogLevel {
    /// `None` if the variable is not set.
    pub fn from_env() -> Result<Option<Self>, Invalid> {
        std::env::var(LOG_VARIABLE)
            .ok()
            .filter(|level| !level.is_empty())
            .map(|level| level.parse())
            .transpose()
    }
}
