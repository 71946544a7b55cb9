//! The colours of all figures.

use ck_scene::Srgba8;

pub(crate) const PAGE: Srgba8 = Srgba8::opaque(0x14, 0x18, 0x26);
pub(crate) const CARD: Srgba8 = Srgba8::opaque(0x21, 0x27, 0x3B);
pub(crate) const RULE: Srgba8 = Srgba8::opaque(0x39, 0x42, 0x5F);
pub(crate) const NOTE: Srgba8 = Srgba8::opaque(0x96, 0xA1, 0xC0);
pub(crate) const INK: Srgba8 = Srgba8::opaque(0xF6, 0xF2, 0xEA);
pub(crate) const AMBER: Srgba8 = Srgba8::opaque(0xFF, 0xB0, 0x47);
pub(crate) const TEAL: Srgba8 = Srgba8::opaque(0x3A, 0xD4, 0xC8);
pub(crate) const ROSE: Srgba8 = Srgba8::opaque(0xFF, 0x73, 0x96);

/// A colour thinned towards the card's, with `share` of it left.
pub(crate) fn wash(color: Srgba8, share: f64) -> Srgba8 {
    let mix = |card, own| (f64::from(card) * (1.0 - share) + f64::from(own) * share) as u8;
    Srgba8::opaque(mix(CARD.r, color.r), mix(CARD.g, color.g), mix(CARD.b, color.b))
}
