//! The header, which declares the elements and the properties of each.

use crate::error::{Error, Result};
use crate::limit::Limit;
use crate::text::{Words, lower, quote};

pub(super) struct Header {
    pub(super) encoding: Encoding,
    pub(super) elements: Vec<Element>,
    /// The name in each `TextureFile` comment, and its line.
    pub(super) textures: Vec<(String, usize)>,
}

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Text,
    LittleEndian,
    BigEndian,
}

pub(super) struct Element {
    pub(super) name: String,
    pub(super) line: usize,
    pub(super) kind: Kind,
    pub(super) count: usize,
    pub(super) properties: Vec<Property>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Vertex,
    Face,
    Strips,
    Edge,
    /// A scanner's settings, which are not geometry.
    Camera,
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) struct Property {
    pub(super) role: Role,
    pub(super) scalar: Scalar,
    /// The type of its length, if it is a list.
    pub(super) length: Option<Scalar>,
}

/// What a property means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    X,
    Y,
    Z,
    NormalX,
    NormalY,
    NormalZ,
    U,
    V,
    Red,
    Green,
    Blue,
    Alpha,
    From,
    To,
    Texture,
    /// The list of a face's vertices.
    Indices,
    /// The list of a face's texture coordinates, two for each corner.
    CornerUvs,
    Unused,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

impl Header {
    /// Leaves `words` at the start of the body.
    pub(super) fn read(words: &mut Words) -> Result<Self> {
        if !(words.seek_word() && words.word().eq_ignore_ascii_case(b"ply")) {
            return Err(Error::invalid("the file does not start with \"ply\""));
        }
        let (mut encoding, mut elements, mut textures) = (None, Vec::<Element>::new(), Vec::new());
        let mut is_declared = [false; Kind::Unknown as usize + 1];
        loop {
            if !words.next_line() {
                return Err(Error::invalid("the file ends with no \"end_header\""));
            }
            match lower(words.word(), &mut [0; 16]) {
                b"format" => encoding = Some(Encoding::read(words)?),
                b"element" => {
                    let mut element = Element::read(words)?;
                    // Only the first of each kind that has any records is read.
                    if element.count == 0
                        || std::mem::replace(&mut is_declared[element.kind as usize], true)
                    {
                        element.kind = Kind::Unknown;
                    }
                    elements.push(element);
                }
                b"property" => {
                    let orphan = || Error::invalid("a property comes before any element");
                    let element = elements.last_mut().ok_or_else(orphan)?;
                    element.properties.push(Property::read(words)?);
                }
                b"comment" if words.word().eq_ignore_ascii_case(b"texturefile") => {
                    textures.push((words.name(), words.line));
                }
                b"end_header" => break,
                // Comments, which some exporters write with no keyword.
                _ => {}
            }
        }
        let encoding = encoding.ok_or_else(|| Error::invalid("the header has no \"format\""))?;
        words.next_line();
        Ok(Self { encoding, elements, textures })
    }
}

impl Encoding {
    fn read(words: &mut Words) -> Result<Self> {
        match words.clone().word().to_ascii_lowercase().as_slice() {
            b"ascii" => Ok(Self::Text),
            b"binary_little_endian" => Ok(Self::LittleEndian),
            b"binary_big_endian" => Ok(Self::BigEndian),
            _ => Err(words.expected("ascii, binary_little_endian or binary_big_endian")),
        }
    }
}

impl Element {
    fn read(words: &mut Words) -> Result<Self> {
        let name = words.word();
        let kind = match lower(name, &mut [0; 16]) {
            b"vertex" | b"vertices" | b"point" => Kind::Vertex,
            b"face" | b"faces" | b"polygon" | b"triangle" => Kind::Face,
            b"tristrips" => Kind::Strips,
            b"edge" | b"edges" => Kind::Edge,
            b"camera" => Kind::Camera,
            _ => Kind::Unknown,
        };
        let count =
            words.clone().try_number().filter(|&count| count >= 0.0 && count.fract() == 0.0);
        let count = count.ok_or_else(|| words.expected("a count"))? as usize;
        match kind {
            Kind::Vertex => Limit::Vertices.check(count as u64)?,
            _ => Limit::Primitives.check(count as u64)?,
        }
        Ok(Self { name: quote(name).into(), line: words.line, kind, count, properties: Vec::new() })
    }

    pub(super) fn property(&self, role: Role) -> Option<&Property> {
        self.properties.iter().find(|property| property.role == role)
    }

    /// The number of records that take up any room.
    pub(super) fn stored(&self) -> usize {
        if self.properties.is_empty() { 0 } else { self.count }
    }

    /// The error for a body that ends after `found` of them.
    pub(super) fn cut_short(&self, found: usize) -> Error {
        let Self { name, count, .. } = self;
        Error::invalid(format!(
            "the file is cut short: the header counts {count} of \"{name}\", but it ends after {found}"
        ))
    }
}

impl Property {
    fn read(words: &mut Words) -> Result<Self> {
        let mut length = None;
        if words.clone().word().eq_ignore_ascii_case(b"list") {
            words.word();
            length = Some(Scalar::read(words)?);
        }
        let scalar = Scalar::read(words)?;
        let name = words.word().to_ascii_lowercase();
        let role = match (name.strip_prefix(b"diffuse_").unwrap_or(&name), length.is_some()) {
            (b"x", false) => Role::X,
            (b"y", false) => Role::Y,
            (b"z", false) => Role::Z,
            (b"nx" | b"normal_x", false) => Role::NormalX,
            (b"ny" | b"normal_y", false) => Role::NormalY,
            (b"nz" | b"normal_z", false) => Role::NormalZ,
            (b"u" | b"s" | b"texture_u" | b"texture_s", false) => Role::U,
            (b"v" | b"t" | b"texture_v" | b"texture_t", false) => Role::V,
            (b"red" | b"r", false) => Role::Red,
            (b"green" | b"g", false) => Role::Green,
            (b"blue" | b"b", false) => Role::Blue,
            (b"alpha" | b"a", false) => Role::Alpha,
            (b"vertex1", false) => Role::From,
            (b"vertex2", false) => Role::To,
            (b"texnumber", false) => Role::Texture,
            (b"vertex_indices" | b"vertex_index" | b"vertex_indexes", true) => Role::Indices,
            (b"vertex_ids" | b"vertices" | b"indices", true) => Role::Indices,
            (b"texcoord" | b"texcoords", true) => Role::CornerUvs,
            _ => Role::Unused,
        };
        Ok(Self { role, scalar, length })
    }
}

impl Scalar {
    fn read(words: &mut Words) -> Result<Self> {
        let before = words.clone();
        Ok(match lower(words.word(), &mut [0; 16]) {
            b"char" | b"int8" => Self::I8,
            b"uchar" | b"uint8" => Self::U8,
            b"short" | b"int16" => Self::I16,
            b"ushort" | b"uint16" => Self::U16,
            b"int" | b"int32" => Self::I32,
            b"uint" | b"uint32" => Self::U32,
            b"int64" => Self::I64,
            b"uint64" => Self::U64,
            b"float" | b"float32" => Self::F32,
            b"double" | b"float64" => Self::F64,
            _ => return Err(before.expected("a type, such as float or uchar")),
        })
    }

    #[inline]
    pub(super) fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }
}
