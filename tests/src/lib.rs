#![doc = include_str!("../README.md")]

pub mod gallery;
pub mod sample_files;

#[cfg(doctest)]
mod manual {
    include!(concat!(env!("OUT_DIR"), "/manual.rs"));
}
