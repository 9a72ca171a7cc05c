//! Everything that is worked out from the entries: balances, ranks, what-ifs and trends.

mod accounts;
mod books;
mod next_rank;
mod pace;
mod trends;
mod what_if;

pub use accounts::{Account, BalanceChange, Ledger, LedgerLine, Source};
pub use books::Books;
pub use next_rank::NextRank;
pub use pace::{Pace, Paces};
pub use trends::{Missed, Trends};
pub use what_if::{Earnings, WhatIf};
