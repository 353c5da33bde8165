//! Encodes painted frames as an animated GIF.

use std::borrow::Cow;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::theme::{Colour, Theme};

/// The last of a GIF's 256 colours marks a pixel that has not changed, which makes most frames tiny.
const UNCHANGED: u8 = 255;
/// The top bits of each channel that decide a pixel's place in the palette.
const BITS: usize = 6;

pub struct Film {
    encoder: Encoder<Vec<u8>>,
    size: [u16; 2],
    /// One for the whole film, so that colours do not flicker.
    palette: Vec<Colour>,
    /// The palette's nearest to each colour that has been met.
    nearest: Vec<Option<u8>>,
    previous: Vec<u8>,
}

impl Film {
    /// The palette has the theme's own colours, and those that best suit some typical pixels.
    pub fn new(size: [u16; 2], theme: &Theme, typical: &[Colour]) -> Result<Self, EncodingError> {
        let mut palette = theme.all();
        let others: Vec<Colour> =
            typical.iter().copied().filter(|colour| !palette.contains(colour)).collect();
        let learned =
            NeuQuant::new(10, usize::from(UNCHANGED) - palette.len(), bytemuck::cast_slice(&others));
        palette.extend_from_slice(bytemuck::cast_slice(&learned.color_map_rgba()));

        let channels: Vec<u8> =
            palette.iter().flat_map(|colour| [colour.0[0], colour.0[1], colour.0[2]]).collect();
        let mut encoder = Encoder::new(vec![], size[0], size[1], &channels)?;
        encoder.set_repeat(Repeat::Infinite)?;
        let previous = vec![UNCHANGED; usize::from(size[0]) * usize::from(size[1])];
        Ok(Self { encoder, size, palette, nearest: vec![None; 1 << (3 * BITS)], previous })
    }

    pub fn add(&mut self, pixels: &[Colour], milliseconds: f64) -> Result<(), EncodingError> {
        let mut changes = vec![UNCHANGED; self.previous.len()];
        for ((change, previous), colour) in changes.iter_mut().zip(&mut self.previous).zip(pixels) {
            let key =
                colour.0[..3].iter().fold(0, |key, channel| key << BITS | usize::from(channel >> (8 - BITS)));
            let index = *self.nearest[key].get_or_insert_with(|| nearest(&self.palette, *colour));
            if index != *previous {
                (*change, *previous) = (index, index);
            }
        }
        self.encoder.write_frame(&Frame {
            width: self.size[0],
            height: self.size[1],
            // In hundredths of a second. Browsers slow anything below 2 down to 10.
            delay: (milliseconds / 10.0).round().max(2.0) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: Cow::Owned(changes),
            ..Frame::default()
        })
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}

fn nearest(palette: &[Colour], colour: Colour) -> u8 {
    let distance =
        |other: &Colour| (0..3).map(|i| u32::from(colour.0[i].abs_diff(other.0[i])).pow(2)).sum::<u32>();
    (0..palette.len()).min_by_key(|&index| distance(&palette[index])).unwrap_or(0) as u8
}
