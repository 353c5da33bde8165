//! Colours. Where a picture has components, each colour other than grey means one of them.

use std::fmt;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// Red, green, blue and opacity. The default is clear.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    pub fn is_clear(self) -> bool {
        self.0[3] == 0
    }

    pub fn faded(mut self, opacity: f64) -> Self {
        self.0[3] = (f64::from(self.0[3]) * opacity).round() as u8;
        self
    }

    /// `amount` / 255 of the way to another colour.
    #[inline]
    pub fn toward(self, other: Self, amount: u8) -> Self {
        let channel = |i: usize| mix_bytes(self.0[i], other.0[i], amount);
        Self([channel(0), channel(1), channel(2), channel(3)])
    }
}

#[inline]
pub fn mix_bytes(from: u8, to: u8, amount: u8) -> u8 {
    ((u32::from(from) * u32::from(255 - amount) + u32::from(to) * u32::from(amount) + 127) / 255) as u8
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "#{:08x}", u32::from_be_bytes(self.0))
    }
}

/// A colour by its meaning. The theme decides what it looks like.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Ink {
    Paper,
    /// Grid lines, and the ground of tiles and bars.
    Well,
    /// Tracks, and what is still to come.
    Faint,
    /// Things that are in no component, or not yet.
    Neutral,
    /// Notes and labels.
    Muted,
    #[default]
    Text,
    Component(usize),
}

pub struct Theme {
    greys: [Colour; 6],
    pub palette: [Colour; 10],
}

macro_rules! colours {
    ($($rgb:literal)*) => { [$(Colour::hex($rgb)),*] };
}

/// The palettes follow Okabe and Ito's and Paul Tol's, which survive colour blindness. Their yellows,
/// which a projector loses, are darkened or left out.
impl Theme {
    pub const LIGHT: Self = Self {
        greys: colours!(0xffffff 0xf2f3f5 0xe3e5e9 0x9aa0a8 0x5d646e 0x1b1f24),
        palette: colours!(0x0072b2 0xd55e00 0x009468 0xbf5f9a 0xb07d00 0x4b3a9e 0x2e9bd0 0x882255 0x76801f 0x7a5238),
    };
    pub const DARK: Self = Self {
        greys: colours!(0x16191d 0x22262c 0x30353d 0x737b86 0xa3abb6 0xeceef1),
        palette: colours!(0x56b4e9 0xff8f45 0x35c79a 0xe894c4 0xe6b833 0xa496f5 0x9adcf0 0xf0708a 0xb4c150 0xc9a084),
    };

    /// The greys from paper to text, and then the components' colours.
    pub fn all(&self) -> Vec<Colour> {
        [&self.greys[..], &self.palette].concat()
    }

    pub fn colour(&self, ink: Ink) -> Colour {
        self.greys[match ink {
            Ink::Component(component) => return self.palette[component % self.palette.len()],
            Ink::Paper => 0,
            Ink::Well => 1,
            Ink::Faint => 2,
            Ink::Neutral => 3,
            Ink::Muted => 4,
            Ink::Text => 5,
        }]
    }

    /// The components' colours, mixed in these proportions. What is left of 255 is neutral.
    pub fn blend(&self, shares: &[u8]) -> Colour {
        let (mut sums, mut total) = ([0u32; 3], 0);
        let mut add = |colour: Colour, share: u32| {
            (0..3).for_each(|i| sums[i] += u32::from(colour.0[i]) * share);
            total += share;
        };
        let mut unshared = 255u32;
        for (&colour, &share) in self.palette.iter().cycle().zip(shares).filter(|part| *part.1 > 0) {
            add(colour, share.into());
            unshared = unshared.saturating_sub(share.into());
        }
        add(self.colour(Ink::Neutral), unshared);
        Colour([(sums[0] / total) as u8, (sums[1] / total) as u8, (sums[2] / total) as u8, 255])
    }
}
