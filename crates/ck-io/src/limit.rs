//! How much one model may hold.

#![allow(unexpected_cfgs, reason = "cargo-fuzz sets `fuzzing`")]

use crate::error::{Error, ErrorKind, Result};

/// A fuzzer gets limits this many times lower, so that all that they allow is quick and small, and
/// whatever is slow or large has got past them.
pub(crate) const DIVISOR: u64 = if cfg!(fuzzing) { 4096 } else { 1 };

/// Something of which a model, with all the files that it names, may have only so much.
///
/// Counts that a file declares are checked before memory is set aside for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// Bytes of files, and of the geometry that is unpacked from them.
    Bytes,
    /// Nodes in the scene, of every kind. A shape counts again for each variant that changes it.
    Nodes,
    /// Stored vertices. Each morph target counts its mesh's vertices again.
    Vertices,
    /// Stored triangles, lines and points.
    Primitives,
    /// Triangles, lines and points, counted once for each instance.
    DrawnPrimitives,
    /// Texels in all textures together.
    Texels,
    /// Numbers in the keyframes of all animations.
    KeyframeValues,
}

impl Limit {
    const ALL: [Self; Self::KeyframeValues as usize + 1] = [
        Self::Bytes,
        Self::Nodes,
        Self::Vertices,
        Self::Primitives,
        Self::DrawnPrimitives,
        Self::Texels,
        Self::KeyframeValues,
    ];

    /// The most that loads.
    pub const fn most(self) -> u64 {
        self.entry().0 / DIVISOR
    }

    const fn entry(self) -> (u64, &'static str) {
        match self {
            Self::Bytes => (8_000_000_000, "bytes"),
            Self::Nodes => (8_000_000, "nodes"),
            Self::Vertices => (200_000_000, "vertices"),
            Self::Primitives => (100_000_000, "triangles, lines and points"),
            Self::DrawnPrimitives => (4_000_000_000, "instanced triangles, lines and points"),
            Self::Texels => (1 << 31, "texels"),
            Self::KeyframeValues => (200_000_000, "keyframe values"),
        }
    }

    pub(crate) fn check(self, amount: u64) -> Result<()> {
        let (most, what) = (self.most(), self.entry().1);
        if amount <= most {
            return Ok(());
        }
        let cause = format!("the model needs {amount} {what} or more, and the limit is {most}");
        Err(Error::new(ErrorKind::TooLarge(self), cause))
    }
}

/// What a model has used of each limit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Budget([u64; Limit::ALL.len()]);

impl Budget {
    /// Call this before allocating.
    pub(crate) fn spend(&mut self, limit: Limit, amount: usize) -> Result<()> {
        self.spend_each(limit, 1, amount)
    }

    /// Spends what a copy of `start` has spent to become `end`.
    pub(crate) fn merge(&mut self, start: &Self, end: &Self) -> Result<()> {
        Limit::ALL.into_iter().try_for_each(|limit| {
            let amount = end.0[limit as usize] - start.0[limit as usize];
            self.spend(limit, usize::try_from(amount).unwrap_or(usize::MAX))
        })
    }

    /// Spends `amount`, `times` over.
    pub(crate) fn spend_each(&mut self, limit: Limit, times: usize, amount: usize) -> Result<()> {
        let spent = &mut self.0[limit as usize];
        let total = spent.saturating_add((times as u64).saturating_mul(amount as u64));
        limit.check(total)?;
        *spent = total;
        Ok(())
    }
}
