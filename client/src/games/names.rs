//! Names on a HUD, where there is little room.

use crate::{
    gfx::{Canvas, Text},
    roster::Name,
};

/// Spells a name in at most `width`. The name is cut before its tag is, because the tag says who is playing.
pub(super) fn fitted(canvas: &Canvas, name: &Name, width: f32, style: Text) -> String {
    let whole = name.to_string();
    match name.tag.filter(|_| canvas.text_width(&whole, style) > width) {
        None => canvas.shorten(&whole, width, style).into(),
        Some(tag) => {
            let tag = format!(" ({})", tag.short_label());
            format!("{}{tag}", canvas.shorten(&name.text, width - canvas.text_width(&tag, style), style))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::roster::NameTag;

    #[test]
    fn a_long_name_is_cut_and_its_tag_is_not() {
        let (canvas, mut name) = (Canvas::new(), Name::plain("Wilhelmina Woodward"));
        name.tag = Some(NameTag::Program);
        assert_eq!(fitted(&canvas, &name, 400.0, Text::SMALL), name.to_string());
        let short = fitted(&canvas, &name, 90.0, Text::SMALL);
        assert!(short.starts_with("Wil") && short.ends_with("… (prg)"), "{short}");
        assert!(canvas.text_width(&short, Text::SMALL) <= 90.5);
    }
}
