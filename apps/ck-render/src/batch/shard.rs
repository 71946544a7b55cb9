//! One of several equal shares of the work.

use std::str::FromStr;

use crate::input::Input;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// It depends on nothing but the input's own path: not on the others, their order or the machine.
    pub(crate) fn has_input(self, input: &Input) -> bool {
        // A CRC's own low bits are alike for names that count up.
        let hash = crc32fast::hash(input.given.as_bytes()).wrapping_mul(2_654_435_761);
        (u64::from(hash) * u64::from(self.count)) >> 32 == u64::from(self.index)
    }

    pub(crate) fn has_frame(self, frame: usize) -> bool {
        frame % self.count as usize == self.index as usize
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(index, count)| {
            Some((index.trim().parse().ok()?, count.trim().parse().ok()?))
        });
        match numbers {
            Some((index, count)) if index < count => Ok(Self { index, count }),
            Some((_, count @ 1..)) => {
                Err(format!("shards count from 0, so the last is {}/{count}", count - 1))
            }
            _ => Err("expected a shard and their number, such as 0/4".into()),
        }
    }
}
