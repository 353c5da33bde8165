//! Paints a Scene on a canvas.

use std::f64::consts::TAU;

use plotters::prelude::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d as Context, HtmlCanvasElement, ImageData};

use super::chart;
use crate::scene::{Align, Font, Mark, Pen, Scene};
use crate::theme::{Colour, Ink};

/// Images are packed into rows of at least this width on the scratch canvas.
const SHEET_WIDTH: usize = 1024;

type Painted = Result<(), JsValue>;

pub struct Painter {
    canvas: HtmlCanvasElement,
    context: Context,
    /// Pixels cannot be scaled as they are put on a canvas, so they go here first.
    sheet: HtmlCanvasElement,
}

impl Painter {
    pub fn new(canvas: HtmlCanvasElement, sheet: HtmlCanvasElement) -> Result<Self, JsValue> {
        Ok(Self { context: context_of(&canvas)?, canvas, sheet })
    }

    pub fn measure(&self, text: &str, font: Font) -> f64 {
        self.set_font(font);
        self.context.measure_text(text).map_or(0.0, |metrics| metrics.width())
    }

    /// Resizes the canvas to the scene, and paints all of it.
    pub fn paint(&self, scene: &Scene) -> Painted {
        let (context, ratio) = (&self.context, scene.look.ratio);
        resize(&self.canvas, (scene.width * ratio).round() as u32, (scene.height * ratio).round() as u32);
        let mut places = self.pack_images(scene)?.into_iter();
        let zoom = |factor: f64| context.set_transform(factor, 0.0, 0.0, factor, 0.0, 0.0);
        zoom(ratio)?;
        context.set_line_join("round");
        context.set_fill_style_str(&scene.colour(Ink::Paper).to_string());
        context.fill_rect(0.0, 0.0, scene.width + 1.0, scene.height + 1.0);

        for mark in &scene.marks {
            match mark {
                Mark::Path { points, closed, pen } => {
                    context.begin_path();
                    points.iter().for_each(|&[x, y]| context.line_to(x, y));
                    if *closed {
                        context.close_path();
                    }
                    self.finish(pen)?;
                }
                Mark::Circle { centre: [x, y], radius, pen } => {
                    context.begin_path();
                    context.arc(*x, *y, *radius, 0.0, TAU)?;
                    self.finish(pen)?;
                }
                Mark::Text { at: [x, y], text, font, align } => {
                    self.set_font(*font);
                    context.set_text_baseline("middle");
                    context.set_text_align(match align {
                        Align::Left => "left",
                        Align::Centre => "center",
                        Align::Right => "right",
                    });
                    context.set_fill_style_str(&scene.colour(font.ink).to_string());
                    context.fill_text(text, *x, *y)?;
                }
                Mark::Image { rect, columns, pixels } => {
                    let ([x, y], width) = (places.next().unwrap_or_default(), *columns as f64);
                    // Large pixels should look like pixels. Small ones would come out uneven.
                    context.set_image_smoothing_enabled(rect.width() * ratio < 2.5 * width);
                    context.draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
                        &self.sheet,
                        x,
                        y,
                        width,
                        (pixels.len() / columns) as f64,
                        rect.x0,
                        rect.y0,
                        rect.width(),
                        rect.height(),
                    )?;
                }
                Mark::Chart(chart) => {
                    zoom(1.0)?;
                    let backend =
                        CanvasBackend::with_canvas_object(self.canvas.clone()).ok_or(JsValue::NULL)?;
                    chart::draw(&backend.into_drawing_area(), chart, scene.look.theme, [ratio; 2])
                        .map_err(|_| JsValue::NULL)?;
                    zoom(ratio)?;
                }
                Mark::Clip(Some(rect)) => {
                    context.save();
                    context.begin_path();
                    context.rect(rect.x0, rect.y0, rect.width(), rect.height());
                    context.clip();
                }
                Mark::Clip(None) => context.restore(),
            }
        }
        Ok(())
    }

    /// Rows of `columns` pixels as a data URL.
    pub fn png_url(&self, pixels: &[Colour], columns: usize) -> Result<String, JsValue> {
        resize(&self.sheet, columns as u32, (pixels.len() / columns) as u32);
        put_pixels(&context_of(&self.sheet)?, pixels, columns, [0.0; 2])?;
        self.sheet.to_data_url()
    }

    fn set_font(&self, Font { size, bold, .. }: Font) {
        self.context.set_font(&format!("{} {size}px {}", if bold { 600 } else { 400 }, Font::FAMILY));
    }

    /// Fills and outlines the current path.
    fn finish(&self, pen: &Pen) -> Painted {
        let context = &self.context;
        if !pen.fill.is_clear() {
            context.set_fill_style_str(&pen.fill.to_string());
            context.fill();
        }
        if pen.width > 0.0 {
            context.set_stroke_style_str(&pen.stroke.to_string());
            context.set_line_width(pen.width);
            if pen.dashed {
                context.set_line_dash(&js_sys::Array::of1(&Pen::DASH.into()))?;
            }
            context.stroke();
            if pen.dashed {
                context.set_line_dash(&js_sys::Array::new())?;
            }
        }
        Ok(())
    }

    /// Puts all the scene's images on the sheet before any is drawn, and returns their places. Writing and
    /// drawing by turns would copy the sheet for each.
    fn pack_images(&self, scene: &Scene) -> Result<Vec<[f64; 2]>, JsValue> {
        let mut images: Vec<(&[Colour], usize, [usize; 2])> = vec![];
        let (mut x, mut top, mut size) = (0, 0, [SHEET_WIDTH, 0]);
        for mark in &scene.marks {
            let Mark::Image { columns, pixels, .. } = mark else { continue };
            if x + columns > SHEET_WIDTH {
                (x, top) = (0, size[1]);
            }
            images.push((pixels, *columns, [x, top]));
            // The gap keeps smoothing from mixing neighbours.
            x += columns + 2;
            size = [size[0].max(x), size[1].max(top + pixels.len() / columns + 2)];
        }
        if images.is_empty() {
            return Ok(vec![]);
        }
        resize(&self.sheet, size[0] as u32, size[1] as u32);
        let sheet = context_of(&self.sheet)?;
        sheet.clear_rect(0.0, 0.0, size[0] as f64, size[1] as f64);
        let put = |(pixels, columns, [x, y]): (&[Colour], usize, [usize; 2])| {
            put_pixels(&sheet, pixels, columns, [x as f64, y as f64]).map(|()| [x as f64, y as f64])
        };
        images.into_iter().map(put).collect()
    }
}

fn put_pixels(context: &Context, pixels: &[Colour], columns: usize, [x, y]: [f64; 2]) -> Painted {
    let data = ImageData::new_with_u8_clamped_array(Clamped(bytemuck::cast_slice(pixels)), columns as u32)?;
    context.put_image_data(&data, x, y)
}

fn context_of(canvas: &HtmlCanvasElement) -> Result<Context, JsValue> {
    Ok(canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into())
}

/// Setting a canvas's size reallocates it, even if the size is the same.
fn resize(canvas: &HtmlCanvasElement, width: u32, height: u32) {
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
}
