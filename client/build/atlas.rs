//! Packs the parts' pictures into one, in rows.

use resvg::tiny_skia::Pixmap;

use crate::{output::Result, sheet::Part};

/// Every graphics card takes a texture this large.
const SIDE: u32 = 2048;
/// The pixels left between pictures, so that neighbours do not bleed together when the atlas is drawn small.
const GAP: u32 = 6;
/// Colours are rounded to multiples of this. Nobody can see the difference, and the download shrinks.
const STEP: u8 = 17;

pub(crate) fn pack(mut parts: Vec<&mut Part>) -> Result<Pixmap> {
    parts.sort_by_key(|part| std::cmp::Reverse(part.picture.height()));
    let mut atlas = Pixmap::new(SIDE, SIDE).ok_or("the atlas has no size")?;
    let (mut x, mut y, mut next_row) = (0, 0, 0);
    for Part { picture, source, .. } in parts {
        let (width, height) = (picture.width(), picture.height());
        if x + width > SIDE {
            (x, y) = (0, next_row);
        }
        next_row = next_row.max(y + height + GAP);
        if width > SIDE || y + height > SIDE {
            return Err("the art does not fit in the atlas: give large figures a lower data-density".into());
        }
        for (row, pixels) in (y..).zip(picture.data().chunks(4 * width as usize)) {
            let target = &mut atlas.data_mut()[4 * (row * SIDE + x) as usize..];
            target
                .iter_mut()
                .zip(pixels)
                .for_each(|(to, &from)| *to = from.saturating_add(STEP / 2) / STEP * STEP);
        }
        *source = [x, y, width, height].map(|pixels| pixels as f32 / SIDE as f32);
        x += width + GAP;
    }
    Ok(atlas)
}
