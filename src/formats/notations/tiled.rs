//! Maps from the Tiled editor, as TMX or JSON: the tile layers, with objects named as the ends.

use std::io::Read;

use base64::Engine;
use serde::Deserialize;

use crate::base::grid::{Cell, Size};
use crate::base::{limits, text};
use crate::formats::doubt::Doubt;
use crate::formats::error::Cause;
use crate::formats::sketch::{Builder, Sketch, UsualEnds};

/// The top bits of a tile's number say how it is flipped.
const TILE_BITS: u32 = 0x0fff_ffff;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Map {
    width: u32,
    height: u32,
    tilewidth: f64,
    tileheight: f64,
    orientation: String,
    infinite: bool,
    layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Layer {
    name: String,
    data: Option<Tiles>,
    compression: String,
    objects: Vec<Object>,
    /// Those of a group.
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Tiles {
    Listed(Vec<u32>),
    Base64(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Object {
    name: String,
    #[serde(rename = "type", alias = "class")]
    class: String,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    gid: Option<u32>,
}

/// `None` if the text is in another notation.
pub fn sketch(text: &str) -> Option<Result<Sketch, Cause>> {
    let map = if text.starts_with('<') && text.contains("<map") {
        from_xml(text)
    } else if text.starts_with('{')
        && ["\"tilewidth\"", "\"layers\""]
            .iter()
            .all(|key| text.contains(key))
    {
        serde_json::from_str(text).map_err(fault)
    } else {
        return None;
    };
    Some(map.and_then(Map::sketch))
}

fn fault(why: impl std::fmt::Display) -> Cause {
    Cause::Syntax(format!("the Tiled map cannot be read: {why}"))
}

fn from_xml(text: &str) -> Result<Map, Cause> {
    let document = roxmltree::Document::parse(text).map_err(fault)?;
    let word =
        |node: roxmltree::Node, name: &str| node.attribute(name).unwrap_or_default().to_owned();
    let figure = |node: roxmltree::Node, name: &str| {
        node.attribute(name)
            .and_then(|text| text.parse().ok())
            .unwrap_or(0.0)
    };
    let (root, mut layers) = (document.root_element(), Vec::new());
    for node in root
        .descendants()
        .filter(|node| !node.ancestors().any(|outer| outer.has_tag_name("tileset")))
    {
        if node.has_tag_name("data") {
            let content = node.text().unwrap_or_default().trim();
            let data = match node.attribute("encoding") {
                Some("base64") => Tiles::Base64(content.into()),
                Some(_) => Tiles::Listed(
                    content
                        .split(',')
                        .map(|tile| tile.trim().parse().map_err(fault))
                        .collect::<Result<_, _>>()?,
                ),
                None => Tiles::Listed(
                    node.children()
                        .filter(|tile| tile.has_tag_name("tile"))
                        .map(|tile| figure(tile, "gid") as u32)
                        .collect(),
                ),
            };
            let name = node
                .parent()
                .map(|layer| word(layer, "name"))
                .unwrap_or_default();
            layers.push(Layer {
                name,
                data: Some(data),
                compression: word(node, "compression"),
                ..Layer::default()
            });
        } else if node.has_tag_name("object") {
            let [x, y, width, height] =
                ["x", "y", "width", "height"].map(|name| figure(node, name));
            let (name, class) = (
                word(node, "name"),
                word(node, "type") + &word(node, "class"),
            );
            let object = Object {
                name,
                class,
                x,
                y,
                width,
                height,
                gid: node.attribute("gid").map(|_| 0),
            };
            layers.push(Layer {
                objects: vec![object],
                ..Layer::default()
            });
        }
    }
    let [width, height, tilewidth, tileheight, infinite] =
        ["width", "height", "tilewidth", "tileheight", "infinite"].map(|name| figure(root, name));
    Ok(Map {
        width: width as u32,
        height: height as u32,
        tilewidth,
        tileheight,
        orientation: word(root, "orientation"),
        infinite: infinite != 0.0,
        layers,
    })
}

impl Layer {
    fn flattened(mut self) -> Vec<Self> {
        let inner = std::mem::take(&mut self.layers);
        [self]
            .into_iter()
            .chain(inner.into_iter().flat_map(Self::flattened))
            .collect()
    }

    fn tiles(&self, size: Size) -> Result<Option<Vec<u32>>, Cause> {
        let tiles = match &self.data {
            None => return Ok(None),
            Some(Tiles::Listed(tiles)) => tiles.clone(),
            Some(Tiles::Base64(text)) => {
                let packed = base64::engine::general_purpose::STANDARD
                    .decode(text)
                    .map_err(fault)?;
                let reader: Box<dyn Read> = match self.compression.as_str() {
                    "" => Box::new(&packed[..]),
                    "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                    "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                    _ => {
                        return Err(fault(
                            "save it with its tile layer format set to CSV, zlib or gzip",
                        ));
                    }
                };
                let mut bytes = Vec::new();
                reader
                    .take(4 * size.area() as u64 + 4)
                    .read_to_end(&mut bytes)
                    .map_err(fault)?;
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&tile| u32::from_le_bytes(tile))
                    .collect()
            }
        };
        if tiles.len() != size.area() {
            return Err(fault(format!(
                "the layer \"{}\" does not have {size} tiles",
                text::excerpt(&self.name, 40)
            )));
        }
        Ok(Some(tiles))
    }
}

fn mentions(name: &str, words: &[&str]) -> bool {
    name.to_lowercase()
        .split(|c: char| !c.is_alphabetic())
        .any(|part| {
            words
                .iter()
                .any(|word| part.starts_with(word) || part.ends_with(word) && word.len() > 3)
        })
}

impl Map {
    fn sketch(self) -> Result<Sketch, Cause> {
        if self.infinite || !["", "orthogonal"].contains(&self.orientation.as_str()) {
            return Err(Cause::OtherProblem(
                "a Tiled map that is infinite, or not made of square tiles",
            ));
        }
        let size = Size::new(
            limits::MAZE_SIDE.check(self.height)?,
            limits::MAZE_SIDE.check(self.width)?,
        );
        let layers: Vec<_> = self.layers.into_iter().flat_map(Layer::flattened).collect();
        let is_of_walls = |layer: &Layer| {
            mentions(
                &layer.name,
                &["wall", "collision", "obstacle", "solid", "block"],
            )
        };
        // A layer of walls says by itself where they are, unless it holds the floor's tiles too.
        let (mut top, mut walls) = (None::<Vec<u32>>, None::<Vec<u32>>);
        for layer in &layers {
            let Some(tiles) = layer.tiles(size)? else {
                continue;
            };
            let pile = if is_of_walls(layer) && tiles.contains(&0) {
                &mut walls
            } else {
                &mut top
            };
            let below = pile.take().unwrap_or_else(|| vec![0; tiles.len()]);
            *pile = Some(
                tiles
                    .iter()
                    .zip(below)
                    .map(|(&tile, below)| if tile == 0 { below } else { tile & TILE_BITS })
                    .collect(),
            );
        }
        let mut sketch = if let Some(walls) = walls {
            let mut tiles = walls.iter();
            Sketch::of_walls(size, [" ", "#"], |_| tiles.next() != Some(&0))
        } else {
            let mut builder = Builder::new();
            for row in top
                .ok_or_else(|| fault("it has no tile layer"))?
                .chunks(size.cols.into())
            {
                builder.push_row(row.iter().map(u32::to_string))?;
            }
            builder.finish()?
        };
        sketch.usual_ends = UsualEnds::Doors;
        for object in layers.iter().flat_map(|layer| &layer.objects) {
            // A tile's place is that of its bottom left corner.
            let middle = object.y + object.height * if object.gid.is_some() { -0.5 } else { 0.5 };
            let cell = Cell::new(
                (middle / self.tileheight) as u16,
                ((object.x + object.width / 2.0) / self.tilewidth) as u16,
            );
            let name = format!("{} {}", object.name, object.class);
            if mentions(&name, &["start", "spawn", "player", "entrance", "mouse"])
                && sketch.start.is_none()
            {
                sketch.start = Some(cell);
            } else if mentions(
                &name,
                &[
                    "goal",
                    "end",
                    "exit",
                    "finish",
                    "destination",
                    "target",
                    "cheese",
                ],
            ) && sketch.goal.is_none()
            {
                sketch.goal = Some(cell);
            } else if sketch.doubts.is_empty() {
                sketch.doubts.push(Doubt::remark(format!(
                    "objects such as \"{}\" were passed over",
                    text::excerpt(name.trim(), 40)
                )));
            }
        }
        Ok(sketch)
    }
}
