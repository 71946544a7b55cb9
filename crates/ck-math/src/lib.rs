//! Affine space for graphics.
