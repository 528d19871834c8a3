//! Cuts an SVG into figures, and draws each of their parts.

use std::{fs, path::Path};

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{
        Options, Tree,
        roxmltree::{Document, Node},
    },
};

use crate::output::{Result, constant};

/// A keyframe has one bit for each part in a `u64`, and the whole figure takes one of those bits.
const MOST_PARTS: usize = 63;

pub(crate) struct SheetFigure {
    pub(crate) name: String,
    pub(crate) parts: Vec<Part>,
}

pub(crate) struct Part {
    pub(crate) name: String,
    pub(crate) is_hidden: bool,
    /// The joint that this part moves with. Joint 0 is the whole figure, and joint `n` is the `n`th part.
    parent: usize,
    pivot: [f32; 2],
    /// Left, top, width and height, in the figure's units.
    bounds: [f32; 4],
    pub(crate) picture: Pixmap,
    /// Where the picture is in the atlas, from 0 to 1.
    pub(crate) source: [f32; 4],
}

pub(crate) fn read(file: &Path) -> Result<Vec<SheetFigure>> {
    let text = fs::read_to_string(file)?;
    let document = Document::parse(&text)?;
    let tagged = |tag| document.root_element().children().filter(move |node| node.has_tag_name(tag));
    let defs: String = tagged("defs").map(source).collect();
    tagged("g").map(|group| SheetFigure::read(group, &defs)).collect()
}

impl SheetFigure {
    fn read(group: Node, defs: &str) -> Result<Self> {
        let name = group.attribute("id").ok_or_else(|| error_at(group, "a figure needs an id"))?.to_owned();
        let density = numbers(group, "data-density", [1.0])?[0];
        let inherited = group.attributes().filter(|attribute| attribute.name() != "transform");
        let inherited: String = inherited.map(|one| format!(" {}={:?}", one.name(), one.value())).collect();

        let mut nodes: Vec<_> = group.children().filter(|node| node.has_attribute("data-part")).collect();
        let names: Vec<_> = nodes.iter().filter_map(|node| node.attribute("data-part")).collect();
        if nodes.len() > MOST_PARTS {
            return Err(error_at(group, &format!("a figure has at most {MOST_PARTS} parts")));
        } else if nodes.is_empty() {
            nodes.push(group);
        } else if let Some(stray) = group.children().find(|node| node.is_element() && !nodes.contains(node)) {
            return Err(error_at(stray, "this is in none of the figure's parts"));
        }
        let part = |node: Node| {
            let parent = node.attribute("data-parent").map(|parent| {
                let found = names.iter().position(|&name| name == parent);
                found.ok_or_else(|| error_at(node, &format!("there is no part {parent:?}")))
            });
            let shapes: String =
                if node == group { node.children().map(source).collect() } else { source(node).into() };
            let (bounds, picture) = draw(&format!("{defs}<g{inherited}>{shapes}</g>"), density)
                .map_err(|why| error_at(node, &why.to_string()))?;
            Ok(Part {
                name: node.attribute("data-part").unwrap_or_default().into(),
                is_hidden: node.has_attribute("data-hidden"),
                parent: parent.transpose()?.map_or(0, |index| index + 1),
                pivot: numbers(node, "data-pivot", [0.0; 2])?,
                bounds,
                picture,
                source: [0.0; 4],
            })
        };
        let parts: Vec<_> = nodes.into_iter().map(part).collect::<Result<_>>()?;
        let ancestors = |part: &Part| {
            std::iter::successors(Some(part.parent), |&joint| Some(parts.get(joint.checked_sub(1)?)?.parent))
        };
        match parts.iter().find(|part| ancestors(part).nth(MOST_PARTS + 1).is_some()) {
            Some(part) => {
                Err(error_at(group, &format!("the parents of {:?} go round in a circle", part.name)))
            }
            None => Ok(Self { name, parts }),
        }
    }

    pub(crate) fn code(&self) -> String {
        let part = |Part { parent, pivot, bounds, source, is_hidden, .. }: &Part| {
            format!(
                "FigurePart {{ parent: {parent}, pivot: {pivot:?}, bounds: {bounds:?}, source: {source:?}, is_hidden: {is_hidden} }},"
            )
        };
        let parts: String = self.parts.iter().map(part).collect();
        format!("pub(crate) static {}: Figure = Figure(&[{parts}]);\n", constant(&self.name))
    }
}

fn draw(shapes: &str, density: f32) -> Result<([f32; 4], Pixmap)> {
    let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1">{shapes}</svg>"#);
    let tree = Tree::from_str(&svg, &Options::default())?;
    let drawn = tree.root().abs_layer_bounding_box();
    // The picture gets one clear pixel all round, so that its edges are smooth however the part is turned.
    let [left, top] = [drawn.left(), drawn.top()].map(|edge| (edge * density).floor() - 1.0);
    let [right, bottom] = [drawn.right(), drawn.bottom()].map(|edge| (edge * density).ceil() + 1.0);
    let mut picture = Pixmap::new((right - left) as u32, (bottom - top) as u32).ok_or("it has no size")?;
    resvg::render(&tree, Transform::from_row(density, 0.0, 0.0, density, -left, -top), &mut picture.as_mut());
    Ok(([left, top, right - left, bottom - top].map(|pixels| pixels / density), picture))
}

fn numbers<const N: usize>(node: Node, attribute: &str, default: [f32; N]) -> Result<[f32; N]> {
    let Some(text) = node.attribute(attribute) else { return Ok(default) };
    let numbers: Option<Vec<f32>> = text.split_whitespace().map(|number| number.parse().ok()).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| error_at(node, &format!("{attribute} takes {N} numbers, not {text:?}")))
}

fn source<'a>(node: Node<'_, 'a>) -> &'a str {
    &node.document().input_text()[node.range()]
}

fn error_at(node: Node, why: &str) -> Box<dyn std::error::Error> {
    format!("line {}: {why}", node.document().text_pos_at(node.range().start).row).into()
}
