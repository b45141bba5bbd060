//! Reads the arrays of numbers in a glTF file's buffers, which may be interleaved, quantised or sparse.

use super::json::{Accessor, BufferView, Document, Sparse};
use super::{invalid, lookup};
use crate::terrain::Level;

/// The most elements that are read or made in all. A mesh counts again each time that a node places it.
const MAX_ELEMENTS: usize = 12 * Level::MAX_TRIANGLES;

pub(super) struct AccessorReader<'a> {
    document: &'a Document,
    buffers: Vec<Vec<u8>>,
    /// The elements so far, toward `MAX_ELEMENTS`.
    spent: usize,
}

/// Reads the number at the start of some bytes.
type Decoder = fn(&[u8]) -> f64;

/// How one number is stored.
#[derive(Clone, Copy)]
struct Component {
    bytes: usize,
    decode: Decoder,
    /// The largest whole number that it can hold.
    most: f64,
}

impl Component {
    fn of(code: u32) -> Result<Self, String> {
        let (bytes, decode, most): (usize, Decoder, f64) = match code {
            5120 => (1, |it| it[0].cast_signed().into(), i8::MAX.into()),
            5121 => (1, |it| it[0].into(), u8::MAX.into()),
            5122 => (2, |it| i16::from_le_bytes([it[0], it[1]]).into(), i16::MAX.into()),
            5123 => (2, |it| u16::from_le_bytes([it[0], it[1]]).into(), u16::MAX.into()),
            5125 => (4, |it| u32::from_le_bytes([it[0], it[1], it[2], it[3]]).into(), u32::MAX.into()),
            5126 => (4, |it| f32::from_le_bytes([it[0], it[1], it[2], it[3]]).into(), 1.0),
            _ => return Err(invalid(format_args!("there is no component type {code}"))),
        };
        Ok(Self { bytes, decode, most })
    }
}

impl<'a> AccessorReader<'a> {
    pub fn new(document: &'a Document, buffers: Vec<Vec<u8>>) -> Self {
        Self { document, buffers, spent: 0 }
    }

    /// Counts work toward the limit, before it is done.
    pub fn charge(&mut self, elements: usize) -> Result<(), String> {
        self.spent = self.spent.saturating_add(elements).saturating_add(1);
        if self.spent > MAX_ELEMENTS {
            return Err("the level is over its limit of a million triangles".to_owned());
        }
        Ok(())
    }

    /// Reads an accessor of vectors with `N` numbers each.
    pub fn vectors<const N: usize>(&mut self, number: usize) -> Result<Vec<[f32; N]>, String> {
        let (accessor, component) = self.accessor(number, &format!("VEC{N}"))?;
        let scale = |value: f64| if accessor.normalized { (value / component.most).max(-1.0) } else { value };
        self.read(accessor, component, |vector: [f64; N]| vector.map(|value| scale(value) as f32))
    }

    /// Reads an accessor of indices. `None` is the largest number of its type, which restarts a strip or a fan.
    pub fn indices(&mut self, number: usize) -> Result<Vec<Option<u32>>, String> {
        let (accessor, component) = self.accessor(number, "SCALAR")?;
        self.read(accessor, component, |[index]: [f64; 1]| (index != component.most).then_some(index as u32))
    }

    fn accessor(&mut self, number: usize, wanted: &str) -> Result<(&'a Accessor, Component), String> {
        let accessor: &Accessor = lookup(&self.document.accessors, number, "accessor")?;
        if accessor.r#type != wanted {
            return Err(invalid(format_args!("accessor {number} is no {wanted}")));
        }
        self.charge(accessor.count)?;
        self.charge(accessor.sparse.as_ref().map_or(0, |sparse| sparse.count))?;
        Ok((accessor, Component::of(accessor.component_type)?))
    }

    fn read<const N: usize, T: Copy>(
        &self,
        accessor: &Accessor,
        component: Component,
        convert: impl Fn([f64; N]) -> T,
    ) -> Result<Vec<T>, String> {
        let mut all: Vec<T> = match accessor.buffer_view {
            Some(view) => self.elements(view, accessor.byte_offset, accessor.count, component)?.map(&convert).collect(),
            None => vec![convert([0.0; N]); accessor.count],
        };
        if let Some(Sparse { count, indices, values }) = &accessor.sparse {
            let index_type = Component::of(indices.component_type)?;
            let indices = self.elements(indices.buffer_view, indices.byte_offset, *count, index_type)?;
            for ([index], value) in
                indices.zip(self.elements(values.buffer_view, values.byte_offset, *count, component)?)
            {
                *all.get_mut(index as usize).ok_or_else(|| invalid("a sparse index is too large"))? = convert(value);
            }
        }
        Ok(all)
    }

    /// The `count` elements that start at an offset in a buffer view.
    fn elements<const N: usize>(
        &self,
        view: usize,
        offset: usize,
        count: usize,
        component: Component,
    ) -> Result<impl Iterator<Item = [f64; N]>, String> {
        let view: &BufferView = lookup(&self.document.buffer_views, view, "buffer view")?;
        let buffer: &[u8] = lookup(&self.buffers, view.buffer, "buffer")?;
        let size: usize = N * component.bytes;
        let stride: usize = view.byte_stride.unwrap_or(0).max(size);
        let length: usize = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let bytes = || buffer.get(view.byte_offset..)?.get(..view.byte_length)?.get(offset..)?.get(..length);
        let bytes: &[u8] = bytes().ok_or_else(|| invalid("an accessor lies outside its buffer"))?;
        let decode =
            move |element: &[u8]| std::array::from_fn(|nth| (component.decode)(&element[nth * component.bytes..]));
        Ok(bytes.chunks(stride).map(decode))
    }
}
