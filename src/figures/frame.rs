//! One state of a figure, as panels of views, and how they are laid out.
//!
//! The worker makes a frame; the page eases from the last frame to this one, and draws it at its own width.

use serde::{Deserialize, Serialize};

use super::scene::{Align, Font, Grip, Look, Pen, Rect, Scale, Scene};
use super::theme::Ink;
use super::view::View;

/// The least margin that leaves room for outlines and handles at the edge.
const MARGIN: f64 = 4.0;
const GAP: [f64; 2] = [28.0, 18.0];
const LINE: f64 = 19.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Frame(pub Vec<Row>);

/// Stacks that stand side by side while each has `least` pixels, and wrap evenly otherwise.
#[derive(Clone, Serialize, Deserialize)]
pub struct Row {
    least: f64,
    stacks: Vec<Stack>,
}

/// Panels one above another, and their share of a row's width.
#[derive(Clone, Serialize, Deserialize)]
struct Stack(f64, Vec<Panel>);

#[derive(Clone, Serialize, Deserialize)]
pub struct Panel {
    /// What the `panels` setting calls it.
    name: String,
    title: String,
    /// A changing number. It shares the title's line, so the layout stays still.
    value: String,
    note: String,
    view: View,
    /// Makes the whole panel a button.
    pub grip: Option<Grip>,
    pub selected: bool,
}

impl Panel {
    pub fn new(name: &str, title: String, view: impl Into<View>) -> Self {
        Self {
            name: name.into(),
            title,
            value: String::new(),
            note: String::new(),
            view: view.into(),
            grip: None,
            selected: false,
        }
    }

    pub fn value(self, value: String) -> Self {
        Self { value, ..self }
    }

    pub fn note(self, note: String) -> Self {
        Self { note, ..self }
    }

    pub fn renamed(self, name: &str, title: String) -> Self {
        Self { name: name.into(), title, ..self }
    }

    fn note_lines(&self, width: f64, look: Look) -> Vec<String> {
        look.wrapped(&self.note, Font::SMALL, width)
    }

    fn header_height(&self, width: f64, look: Look) -> f64 {
        let margin = if self.note.is_empty() { 0.0 } else { 8.0 };
        self.title_height(width, look).max(margin) + (LINE - 2.0) * self.note_lines(width, look).len() as f64
    }

    /// In a panel that is too narrow for both, the value goes under the title.
    fn value_drop(&self, width: f64, look: Look) -> f64 {
        let needed = (look.measure)(&self.title, Font::TITLE) + 6.0 + (look.measure)(&self.value, Font::BODY);
        if !self.value.is_empty() && needed > width { LINE } else { 0.0 }
    }

    fn title_height(&self, width: f64, look: Look) -> f64 {
        if self.title.is_empty() && self.value.is_empty() {
            0.0
        } else {
            LINE + 8.0 + self.value_drop(width, look)
        }
    }

    fn draw(&self, rect: Rect, header: f64, scene: &mut Scene) {
        let middle = rect.y0 + LINE / 2.0;
        let overrun = (scene.look.measure)(&self.title, Font::TITLE) / rect.width();
        let font = Font { size: Font::TITLE.size / overrun.max(1.0), ..Font::TITLE };
        scene.text([rect.x0, middle], &self.title, font, Align::Left);
        let middle = middle + self.value_drop(rect.width(), scene.look);
        scene.text([rect.x1, middle], &self.value, Font::BODY, Align::Right);
        for (line, text) in (i32::from(self.title_height(rect.width(), scene.look) > 0.0)..)
            .zip(self.note_lines(rect.width(), scene.look))
        {
            scene.text(
                [rect.x0, middle + 2.0 + (LINE - 2.0) * f64::from(line)],
                &text,
                Font::SMALL,
                Align::Left,
            );
        }
        let body =
            Rect::from_origin_size((rect.x0, rect.y0 + header), (rect.width(), rect.height() - header));
        self.view.draw(body, scene);
        if self.selected {
            scene.rect(body, Pen::stroke(scene.colour(Ink::Text), 2.0));
        }
        scene.target(&self.grip, body, Scale::default());
    }
}

impl Frame {
    /// Adds a row of stacks, each with its share of the width.
    pub fn row(&mut self, least: f64, stacks: Vec<(f64, Vec<Panel>)>) {
        self.0.push(Row {
            least,
            stacks: stacks.into_iter().map(|(share, panels)| Stack(share, panels)).collect(),
        });
    }

    /// Adds a row of panels of equal width.
    pub fn even_row(&mut self, least: f64, panels: Vec<Panel>) {
        self.row(least, panels.into_iter().map(|panel| (1.0, vec![panel])).collect());
    }

    /// Adds a wide panel, with others stacked beside it.
    pub fn main_and_side(&mut self, main: Panel, side: Vec<Panel>) {
        self.row(290.0, vec![(1.9, vec![main]), (1.0, side)]);
    }

    /// Adds a panel of the whole width.
    pub fn whole(&mut self, panel: Panel) {
        self.even_row(0.0, vec![panel]);
    }

    /// Leaves only the panels of these names.
    pub fn keep(&mut self, names: &[String]) {
        for row in &mut self.0 {
            row.stacks.iter_mut().for_each(|stack| stack.1.retain(|panel| names.contains(&panel.name)));
            row.stacks.retain(|stack| !stack.1.is_empty());
        }
    }

    /// The picture `t` of the way from an earlier frame to this one. Only shapes move: the text is always
    /// this frame's, so no number is shown that was not computed.
    pub fn eased_from(&self, from: &Self, t: f64) -> Self {
        let mut eased = self.clone();
        let panels = eased.0.iter_mut().flat_map(|row| &mut row.stacks).flat_map(|stack| &mut stack.1);
        let earlier = from.0.iter().flat_map(|row| &row.stacks).flat_map(|stack| &stack.1);
        panels.zip(earlier).for_each(|(panel, from)| panel.view.ease_from(&from.view, t));
        eased
    }

    pub fn scene<'a>(&self, width: f64, look: Look<'a>) -> Scene<'a> {
        let mut scene = Scene::new(look, width, 0.0);
        let (placed, height) = self.place(width, look);
        for (panel, rect, header) in placed {
            panel.draw(rect, header, &mut scene);
        }
        scene.height = height;
        scene
    }

    pub fn height(&self, width: f64, look: Look) -> f64 {
        self.place(width, look).1
    }

    /// Each panel with its rectangle and the height of its header; and the height of them all.
    fn place(&self, width: f64, look: Look) -> (Vec<(&Panel, Rect, f64)>, f64) {
        let (mut placed, mut top, inner) = (vec![], MARGIN, width - 2.0 * MARGIN);
        for Row { least, stacks } in &self.0 {
            let fits = |&across: &usize| {
                stacks.len().is_multiple_of(across) && across as f64 * (least + GAP[0]) <= inner + GAP[0]
            };
            let across = (2..=stacks.len()).rev().find(fits).unwrap_or(1);
            for line in stacks.chunks(across) {
                top +=
                    place_line(line, Rect::from_origin_size((MARGIN, top), (inner, 0.0)), look, &mut placed)
                        + GAP[1];
            }
        }
        (placed, (top - GAP[1] + MARGIN).ceil().max(1.0))
    }
}

/// Places stacks side by side, and returns their height. Plots stretch so that the stacks end level.
fn place_line<'a>(
    line: &'a [Stack],
    space: Rect,
    look: Look,
    placed: &mut Vec<(&'a Panel, Rect, f64)>,
) -> f64 {
    let unit =
        (space.width() - GAP[0] * (line.len() - 1) as f64) / line.iter().map(|stack| stack.0).sum::<f64>();
    // Panels that stand level share a header height, so that their views start level too.
    let first_header =
        line.iter().map(|stack| stack.1[0].header_height(stack.0 * unit, look)).fold(0.0, f64::max);
    let sizes = |Stack(share, panels): &Stack| -> Vec<[f64; 2]> {
        let width = share * unit;
        let header =
            |index: usize| if index == 0 { first_header } else { panels[index].header_height(width, look) };
        (0..panels.len())
            .map(|index| [header(index), panels[index].view.height(width, look.stretch)])
            .collect()
    };
    let total =
        |sizes: &[[f64; 2]]| sizes.iter().map(|[header, body]| header + body + GAP[1]).sum::<f64>() - GAP[1];
    let sizes: Vec<_> = line.iter().map(sizes).collect();
    let height = sizes.iter().map(|sizes| total(sizes)).fold(0.0, f64::max);

    let mut x = space.x0;
    for (Stack(share, panels), sizes) in line.iter().zip(&sizes) {
        let spare = (height - total(sizes))
            / panels.iter().filter(|panel| panel.view.stretches()).count().max(1) as f64;
        let mut y = space.y0;
        for (panel, &[header, body]) in panels.iter().zip(sizes) {
            let own = header + body + if panel.view.stretches() { spare } else { 0.0 };
            placed.push((panel, Rect::from_origin_size((x, y), (share * unit, own)), header));
            y += own + GAP[1];
        }
        x += share * unit + GAP[0];
    }
    height
}
