//! Reads the animation clips of a sheet from its TOML file, and writes them as Rust constants.

use std::{fs, path::Path};

use toml_edit::{DocumentMut, Item, Value};

use crate::{
    output::{Result, constant},
    sheet::{Part, SheetFigure},
};

pub(crate) fn code(file: &Path, figures: &[SheetFigure]) -> Result<String> {
    let clips: DocumentMut = fs::read_to_string(file)?.parse()?;
    let first = figures.first().ok_or("its sheet has no figure")?;
    let rig = |figure: &SheetFigure| {
        figure.parts.iter().map(|part| (part.name.clone(), part.is_hidden)).collect::<Vec<_>>()
    };
    if let Some(odd) = figures.iter().find(|figure| rig(figure) != rig(first)) {
        return Err(format!("{} and {} need the same parts in the same order", first.name, odd.name).into());
    }
    let code = |(name, item)| {
        let fields = clip(item, &clips, &first.parts).map_err(|why| format!("[{name}]: {why}"))?;
        Ok(format!("pub(crate) static {}: Clip = Clip {{ {fields} }};\n", constant(name)))
    };
    clips.iter().map(code).collect()
}

fn clip(item: &Item, clips: &DocumentMut, parts: &[Part]) -> Result<String> {
    let table = item.as_table().ok_or("a clip is a table")?;
    if let Some((key, _)) = table.iter().find(|(key, _)| !["rate", "then", "frames"].contains(key)) {
        return Err(format!("a clip has `rate`, `then` and `frames`, not `{key}`").into());
    }
    let rate = table.get("rate").and_then(Item::as_value).and_then(number).filter(|&rate| rate > 0.0);
    let rate = rate.ok_or("`rate` must be a number above 0")?;
    let then = match table.get("then").map(|then| then.as_str().filter(|name| clips.contains_key(name))) {
        None => "None".into(),
        Some(then) => format!("Some(&{})", constant(then.ok_or("`then` names no clip")?)),
    };
    let frames = table.get("frames").and_then(Item::as_array).filter(|frames| !frames.is_empty());
    let frames = frames.ok_or("`frames` must list at least one frame")?.iter().zip(1..);
    let frames =
        frames.map(|(value, nth)| Ok(frame(value, parts).map_err(|why| format!("frame {nth}: {why}"))?));
    Ok(format!("rate: {rate:?}, then: {then}, frames: &[{}]", frames.collect::<Result<String>>()?))
}

fn frame(value: &Value, parts: &[Part]) -> Result<String> {
    let (mut toggled, mut joints) = (0_u64, String::new());
    for (name, value) in value.as_inline_table().ok_or("a frame is a table in braces")? {
        let part = parts.iter().zip(1..).find(|(part, _)| part.name == name);
        let joint = part.map(|(_, joint)| joint).or((name == "all").then_some(0));
        let joint = joint.ok_or_else(|| format!("there is no part {name:?}"))?;
        let is_shown = value.as_bool().unwrap_or(true);
        toggled |= u64::from(part.is_some_and(|(part, _)| part.is_hidden == is_shown)) << joint;
        let numbers: Option<Vec<f32>> = match value {
            Value::Boolean(_) => continue,
            Value::Array(array) => array.iter().map(number).collect(),
            other => number(other).map(|degrees| vec![0.0, 0.0, degrees]),
        };
        let bend = match numbers.as_deref() {
            Some(&[x, y, degrees]) => [x, y, degrees, 1.0, 1.0],
            Some(&[x, y, degrees, width, height]) => [x, y, degrees, width, height],
            _ => return Err(format!("{name} takes true, false, a number, or a list of 3 or 5").into()),
        };
        joints += &format!("({joint}, {bend:?}),");
    }
    Ok(format!("Keyframe {{ toggled: {toggled}, joints: &[{joints}] }},"))
}

fn number(value: &Value) -> Option<f32> {
    let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
    number.map(|number| number as f32).filter(|number| number.is_finite())
}
